// Compares what one agent gets before and after, by words alone.

/** A shorter paragraph repeats by chance, and is part of many longer ones. */
const MIN_UNITS = 30;
const MIN_LOST_UNITS = 8;
const NAMES = /\b(?:claude(?: code)?|gemini(?: cli)?|codex(?: cli)?|copilot|cursor|(?:the )?agents?)\b/g;
/** A title, an import, or a sentence that only introduces the file or sends the reader to another. */
const SIGNPOST = /^(?:#|This file provides guidance|\W*@\S+\s*$)|^.{0,120}\b(?:AGENTS|CLAUDE)\.md\b.{0,80}$/s;

/** The markers of a block of rules with its heading, and an import of AGENTS.md. */
const FRAME =
  /^(?:<!-- (?:memlens:rules:\w+|Edit these in .*) -->|#+ (?:Shared rules|Rules for some files)|\**@(?:\.\.?\/)?AGENTS\.md\**)\r?$/gm;
const POINTER = /^(?:-|<!--) (?:Before working on .*, read `.+`\.|Read `[^`]+` when this applies: ).*$/gm;
const WITHOUT_SCOPING = ['codex', 'gemini-cli', 'roo-code'];

/** Paragraphs, list items, table rows and lines of code, each with the words by which it is known. */
export function paragraphsOf(texts) {
  return texts
    .flatMap((text) =>
      text
        .replace(/\r\n?/g, '\n')
        .replace(/^\uFEFF?---\n[\s\S]*?\n---/, '')
        .split(/^[ \t]*(?:```|~~~).*$/m)
        .flatMap(partsOf),
    )
    .map((text) => ({ text: text.trim(), words: wordsOf(text) }))
    .filter(({ words }) => words !== '');
}

/** Every second part of a text is code. */
function partsOf(part, at) {
  return at % 2 === 1 ? part.split('\n') : part.split(/\n\s*\n|\n(?=\s*(?:[-*+|]|\d+[.)]|#+|<!--) )|(?<=^#.*|-->)\n/m);
}

function wordsOf(text) {
  // The titles of two files are two lines, though both are an agent's name.
  if (/^# \w+\.md$/.test(text.trim())) return text.trim();
  const plain = text
    .replace(/^\s*\d+[.)] /gm, '')
    .toLowerCase()
    .replace(NAMES, 'agent')
    // A line that each agent had with its own name is the same line with both names.
    .replace(/\bagent(?: \/ agent\b)+/g, 'agent');
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
}

function timesIn(words, part) {
  return ` ${words} `.split(` ${part} `).length - 1;
}

/**
 * `before` and `after` are the texts of the agent `id`, `known` the paragraphs of each file that any agent got before, and `shared`
 * the text of AGENTS.md and GEMINI.md afterwards. What the agent lacked is what it newly gets of those, and each line that points to a file which it cannot
 * load at the right time. Growth past that, in characters of words, is `frame` for markers and the import line, `others` for other agents'
 * lines in one of those two that the agent reads by itself, and else `beyond`, of which `extra` has the paragraphs.
 */
export function compareStart(id, before, after, known, shared) {
  const [old, now] = [before, after].map((texts) =>
    paragraphsOf(texts.map((text) => text.replace(FRAME, '').replace(POINTER, ''))),
  );
  const gained = (pattern, counts = () => true) => {
    const [had, has] = [before, after].map((texts) =>
      wordsOf((texts.join('\n').match(pattern) ?? []).filter(counts).join('\n')),
    );
    return Math.max(0, has.length - had.length);
  };
  const isOthers = (line) => !WITHOUT_SCOPING.includes(id) && id !== 'claude-code' && shared.includes(line);
  const isNeedless = (line) => !WITHOUT_SCOPING.includes(id) && !isOthers(line) && line.includes('Before working on');
  const [oldWords, nowWords] = [old, now].map((paragraphs) => paragraphs.map(({ words }) => words).join(' '));
  const isLost = ({ text, words }) =>
    words.length >= MIN_LOST_UNITS &&
    !SIGNPOST.test(text) &&
    text.split(/(?<=\D[.!?])\s+/).some((sentence) => wordsOf(sentence) !== '' && !nowWords.includes(wordsOf(sentence)));
  const had = new Set(old.map(({ words }) => words));
  // An import writes a heading with one rule under it as one line.
  const joined = known.flatMap((file) =>
    file.flatMap(({ text, words }, at) =>
      text.startsWith('#') && file[at + 1] ? `${words} ${file[at + 1].words}` : [],
    ),
  );
  const anyHad = new Set([...known.flat().map(({ words }) => words), ...joined]);
  const isNew = (one) => one !== undefined && !had.has(one.words) && anyHad.has(one.words);
  // A group of rules comes with its label, even if the agent had such a heading above other rules.
  const lacked = now.filter(
    (one, at) => isNew(one) || (/^- .*:$/.test(one.text) && anyHad.has(one.words) && isNew(now[at + 1])),
  );
  const timesOf = (words) => (paragraphs) => paragraphs.filter((one) => one.words === words).length;
  const isExtra = (one) => !lacked.includes(one) && timesOf(one.words)(now) > timesOf(one.words)(old);
  const isDoubled = ({ text, words }) => {
    const times = timesOf(words);
    // A file may say a thing twice by itself, and that comes with the file.
    const inOneFile = Math.max(...known.map(times));
    return words.length >= MIN_UNITS && !SIGNPOST.test(text) && times(now) > Math.max(1, times(old), inOneFile);
  };
  const sizeOf = (paragraphs) => paragraphs.reduce((sum, { words }) => sum + words.length + 1, 0);
  const firsts = (paragraphs) => [...new Map(paragraphs.map((one) => [one.words, one.text])).values()];
  const beyond = nowWords.length - oldWords.length - sizeOf(lacked) + gained(POINTER, isNeedless);
  // What the agent is spared makes up for as much of these.
  const others = Math.min(0, beyond) + gained(POINTER, isOthers);
  return {
    beyond: Math.max(0, beyond),
    others: Math.max(0, others),
    frame: Math.max(0, Math.min(0, others) + gained(FRAME)),
    lost: firsts(old.filter(isLost)),
    twice: firsts(now.filter(isDoubled)),
    extra: firsts(now.filter(isExtra)),
  };
}

/** Of the long paragraphs in a shared file, those that a request lacks, and those that it has more often than the file does. */
export function compareRequest(request, shared) {
  const [sent, own] = [request, shared].map(wordsOf);
  const long = paragraphsOf([shared.replace(/<!--[\s\S]*?-->/g, '\n\n')]).filter(
    ({ text, words }) => words.length >= MIN_UNITS && !/^#|(?:^|\s)@/.test(text) && own.includes(words),
  );
  return {
    all: long.length,
    missing: long.filter(({ words }) => timesIn(sent, words) === 0).length,
    twice: long.filter(({ words }) => timesIn(sent, words) > timesIn(own, words)).length,
  };
}

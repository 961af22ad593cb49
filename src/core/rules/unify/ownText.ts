// Which passages of a copy are about its agent alone, and so stay in its file.
import { agentsIn, differInAgent, namelessKey, namesAgentFolder, placelessKey } from '../agentNames';
import { hasSentences, proseKey } from '../likeness';
import type { Document } from './document';
import { type Matches, STANDS_ALONE_UNITS } from './matching';
import { below, isAside, isListed, isStatement, type Passage, sizeOf } from './outline';
import { isAbout, isInPassing, namesOwnThing } from './passing';
import type { Keys } from './setting';

/** With this share of its text about one agent, the rest of a section is too. */
const MOSTLY = 0.6;
const MIN_STATEMENTS = 3;
/** More passages than this that differ only in an agent's folder come from a search and replace. */
const MAX_SWAPPED = 2;
/** It is for a formatter or a linter, and belongs with the text below it. */
const DIRECTIVE = /^\s*<!--\s*(?:prettier|markdownlint|dprint|cspell)/i;

/** `elsewhere` has the keys of the other copies: what several agents are told is about none of them. */
export function ownPassages(copy: Document, host: string, matches: Matches, elsewhere: Keys): Set<Passage> {
  const own = new Set<Passage>();
  const swapped = swappedPassages(copy, matches, elsewhere);
  const isSubject = isAbout(copy, host);
  const isCommon = (passage: Passage): boolean =>
    swapped.has(passage) ||
    matches.get(passage)?.relation === 'same' ||
    elsewhere.exact.has(passage.key) ||
    elsewhere.nameless.has(namelessKey(passage.key, host));
  const namesAgent = (passage: Passage): boolean => {
    const named = isSubject && isStatement(passage) && !namesOwnThing(passage.text) ? [] : agentsIn(passage.text);
    // If the shared file speaks of this agent at that very place, such text is shared on purpose.
    const twin = matches.get(passage)?.twin;
    const table = passage.kind === 'row' && passage.parent ? matches.get(passage.parent)?.twin.children : undefined;
    const isInTwin = (table ?? (twin ? [twin] : [])).some(
      (one) => one.kind !== 'section' && agentsIn(one.text).includes(host),
    );
    return named.length === 1 && named[0] === host && !isInTwin;
  };
  const visit = (parent: Passage, isInherited: boolean): void => {
    for (const [at, passage] of parent.children.entries()) {
      const previous = parent.children[at - 1];
      const { kind, text } = passage;
      const goesWithPrevious = kind === 'code' && previous?.kind === 'text' && own.has(previous);
      // One line in a tree of folders or a list of commands does not make the whole block the agent's.
      const lines = kind === 'code' ? passage.key.split('\n') : [];
      const isNamed =
        kind === 'code'
          ? lines.filter((line) => agentsIn(line).includes(host)).length * 4 >= lines.length
          : namesAgent(passage);
      // Other agents would see a comment that Claude Code hides, and Codex follows no import.
      const isFixed = (isAside(passage) && kind !== 'break' && !DIRECTIVE.test(text)) || copy.imports.has(passage);
      // To stay, it would need the sentence or the head of the table above it, which would then load twice.
      const needsParent =
        parent.kind === 'table'
          ? !parent.children.every(namesAgent)
          : isStatement(parent) && parent.key.length >= STANDS_ALONE_UNITS && parent.children.length > 1;
      const isBound = !isInherited && needsParent;
      const isOwn = (isInherited || ((isNamed || goesWithPrevious) && !isBound)) && !isCommon(passage);
      const isInShared = kind === 'block' ? matches.has(passage) : matches.get(passage)?.relation === 'same';
      if (isFixed ? !isInShared : isOwn) own.add(passage);
      visit(
        passage,
        isInherited || (isNamed && !isStatement(passage)) || (own.has(passage) && passage.children.length > 0),
      );
      keepTogether(passage);
    }
    if (parent === copy.top) keepSteps(parent);
  };
  const isAgents = (passage: Passage): boolean => own.has(passage) && !copy.imports.has(passage);
  const keepTogether = (passage: Passage): void => {
    const all = below(passage);
    const statements = all.filter(isStatement);
    const isMostly = sizeOf(statements.filter((one) => own.has(one))) >= MOSTLY * sizeOf(statements);
    const isNew = !matches.has(passage) && !statements.some((one) => matches.has(one) || isCommon(one));
    // What a section opens with sets its subject, and the rest may lean on that.
    const [first] = statements;
    const opensAsOwn =
      passage.kind === 'section' && first?.parent === passage && isAgents(first) && (isMostly || !isListed(first));
    if (isNew && (opensAsOwn || (isMostly && statements.length >= MIN_STATEMENTS))) {
      for (const one of [passage, ...all]) own.add(one);
      return;
    }
    // A section that moves is not torn apart for a line that names the agent or its folder in passing.
    if (isNew && passage.kind === 'section' && !own.has(passage))
      for (const one of bodyOf(passage)) {
        const whole = [one, ...below(one)];
        if (whole.every((part) => isAgents(part) && isInPassing(part))) for (const part of whole) own.delete(part);
      }
    keepSteps(passage);
  };
  // Steps that only this copy has are one procedure, which is of no use in two files.
  const keepSteps = ({ children }: Passage): void => {
    const steps = children.filter(({ kind }) => kind === 'step');
    if (steps.some((step) => matches.has(step) || isCommon(step)) || !steps.some((step) => own.has(step))) return;
    for (const one of steps.flatMap((step) => [step, ...below(step)])) own.add(one);
  };
  visit(copy.top, false);
  return own;
}

/** Those that another copy has with another agent's folder, unless they are so few, and so free, that each file can keep its own. */
function swappedPassages({ passages }: Document, matches: Matches, elsewhere: Keys): Set<Passage> {
  const swapped = passages.filter((one) => {
    const twin = matches.get(one)?.twin;
    if (twin) return differInAgent(one.text, twin.text);
    return (
      namesAgentFolder(one.text) && !elsewhere.exact.has(one.key) && elsewhere.placeless.has(placelessKey(one.text))
    );
  });
  const isBound = ({ kind }: Passage): boolean => kind === 'row' || kind === 'lead';
  return new Set(swapped.length > MAX_SWAPPED || swapped.some(isBound) ? swapped : []);
}

/** The paragraphs, lists and items of a section, but not those of its subsections. */
function bodyOf({ children }: Passage): Passage[] {
  return children.flatMap((one) => (one.kind === 'section' || isAside(one) ? [] : [one, ...bodyOf(one)]));
}

/** A passage that is the agent's own, without the sentences at its two ends that its twin in the shared file has too. */
export function ownSentences({ text, kind }: Passage, twin: Passage): string {
  if (kind !== 'text' && kind !== 'item') return text;
  const lead = /^\s*(?:[-*+] +|> ?)?/.exec(text)?.[0] ?? '';
  const sentences = text.slice(lead.length).split(/(?<=[.!?]\s+(?:> )?)(?=[^\s\p{Ll}>])/u);
  const isOwn = (sentence: string): boolean => !hasSentences(twin.key, proseKey(sentence));
  const kept = sentences.slice(sentences.findIndex(isOwn), sentences.findLastIndex(isOwn) + 1);
  return kept.length > 0
    ? lead + kept.join('').replace(/[\s>]+$/, (end) => (kept.at(-1) === sentences.at(-1) ? end : ''))
    : text;
}

import { Refusal } from '../refusal';
import { stemsAhead } from './english';
import { cuesFor, isUnspaced, termsIn } from './terms';
import { LINK_TARGET, pairsOf } from './wordPairs';

const MAX_QUERY_UNITS = 1000;
const QUOTED = /["“”„]([^"“”„]*)(?:["“”„]|$)|「([^」]*)」/g;
/** Such as `retry_policy`, `db.pool.max`, `--no-verify` or `src/api`. */
const COMPOUND = /[\w$@-]*\w[-_./:]+\w[\w./:-]*\w|--\w{2,}|\b[a-z]+[A-Z]\w+/g;
const BETWEEN_WORDS = `[*_\`]{0,3}(?:${LINK_TARGET})?\\s[\\s>*_\`[]{0,40}`;

export interface Query {
  /** In order, each once. */
  readonly terms: readonly string[];
  readonly cues: RegExp;
  /** A hit has each of these. */
  readonly phrases: readonly RegExp[];
  /** Those of the phrases, for `WordPairs`. */
  readonly pairs: readonly number[];
  /** A passage is better for having one of these as it was typed. */
  readonly compounds: readonly RegExp[];
  /** The last term may be only the start of a word. */
  readonly unfinished: boolean;
  /** The terms that its last word may be on its way to. */
  readonly ahead: readonly string[];
}

export function parseQuery(text: string): Query {
  if (text.length > MAX_QUERY_UNITS)
    throw new Refusal(
      'bad-input',
      `A query has at most ${MAX_QUERY_UNITS} characters, and this one has ${text.length}.`,
    );
  const quoted = [...text.matchAll(QUOTED)].map((match) => (match[1] ?? match[2] ?? '').trim()).filter(Boolean);
  const compounds = [...new Set(text.match(COMPOUND))];
  const ahead = stemsAhead(/[a-z]{4,}$/i.exec(text)?.[0].toLowerCase() ?? '');
  const all = [...new Set([...compounds.flatMap(joined), ...termsIn(text)])];
  // One ideograph is in no pair of its own, and stop words or marks are in no index, so they are sought as they are.
  const terms = all.filter((term) => term.length > 1 || !isUnspaced(term));
  const literal =
    terms.length > 0 || quoted.length > 0 ? [] : all.length > 0 ? all : [text.replace(/["“”„]/g, '').trim()];
  const phrases = [...quoted, ...literal.filter((phrase) => !/^[a-z]?$/i.test(phrase))];
  return {
    terms,
    ahead,
    cues: cuesFor([...terms, ...ahead]),
    phrases: phrases.map(phrasePattern),
    pairs: phrases.flatMap(pairsOf),
    compounds: compounds.map(phrasePattern),
    unfinished: /[\p{L}\p{N}]$/u.test(text),
  };
}

/** `node.js` may be written `nodejs`. */
function joined(compound: string): string[] {
  return /^\w+[.-]\w+$/.test(compound) ? termsIn(compound.replace(/[.-]/, '').toLowerCase()) : [];
}

/** Letter case, the shape of an apostrophe, line breaks, emphasis and the target of a link do not part a phrase. */
function phrasePattern(phrase: string): RegExp {
  const sourceOf = (character: string): string =>
    /['’]/.test(character)
      ? "['’]"
      : character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&') + (isUnspaced(character) ? '(?:\\r?\\n)?' : '');
  const words = phrase.split(/\s+/).map((word) => [...word].map(sourceOf).join(''));
  const source = words.join(BETWEEN_WORDS);
  // With a word first, and the look behind it, the engine skips ahead to that word.
  const opened = source.replace(/^\w+/, (word) => `${word}(?<![a-z\\d].{${word.length}})`);
  return new RegExp(/\w$/.test(phrase) ? `${opened}(?![a-z\\d])` : opened, 'gi');
}

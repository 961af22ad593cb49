import fc from 'fast-check';
import { Refusal } from '../../src/core/refusal';
import { BEGIN, END } from '../support/rules';

/** Undefined if the work is refused. Anything else that is thrown fails the test. */
export function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

const CHARACTERS = [' ', '  ', '\t', '\u00A0', '\0', '\u2028', '\u0085', '\uFEFF', '\f', '“', '部', '😀', '\uD83D'];
const MARKS = [...'*_\\#>|:,[]{}()!', '**', '`', '``', '```', '~~~', '<!--', '-->', '---', '- ', '1. ', '$&', '<div>'];
const PHRASES = ['@word', '@./a.md', '`code`', 'When so: ', 'paths: ', '- off', '&#96;', '<\\!--', BEGIN, END];
const LINES = [
  ...['', '', '```', '```sh', '~~~', '````', '<!--', '-->', '<!-- aside -->', '---', '===', '***', '<div>', '-'],
  ...['# Title', '## When testing', '**Label**', 'Leads in:', '| a | b |', '| - | - |', '=======', '> '.repeat(250)],
  ...['- when: x', '- when:', '- paths: `a/**`', '- paths:', '- tools: codex', '- off', '- confirmed: 2026-01-01'],
];

/** Words in capitals, such as W12W, are numbered by `withWords`, so that each can be looked for afterwards. */
export const phrase = fc
  .array(
    fc.oneof(
      { weight: 4, arbitrary: fc.constant(' WORD ') },
      { weight: 2, arbitrary: fc.constantFrom(...MARKS) },
      fc.constantFrom(...CHARACTERS),
      fc.constantFrom(...PHRASES),
    ),
    { minLength: 1, maxLength: 5 },
  )
  .map((pieces) => pieces.join('').replace(/^ (?=W)/, ''));

const indent = fc.constantFrom('', '', '', '', '', '  ', '  ', ' ', '    ', '\t');
const bullet = fc.constantFrom('- ', '- ', '- ', '* ', '+ ', '1. ', '12) ', '-\t', '-   ', '', '');

export const line = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(indent, bullet, phrase).map((parts) => parts.join('')) },
  { weight: 2, arbitrary: fc.tuple(indent, fc.constantFrom(...LINES)).map((parts) => parts.join('')) },
);

export function withWords(text, letter = 'W') {
  let number = 0;
  return text.replaceAll('WORD', () => `${letter}${++number}${letter}`);
}

export const wordsIn = (text = '') => text.match(/([A-Z])\d+\1/g) ?? [];

/** A file of these lines, with any line ends, a BOM or none, and a last line end or none. */
export const saved = (lines, letter = 'W') =>
  fc
    .tuple(
      lines,
      fc.constantFrom(['\n'], ['\n'], ['\n'], ['\r\n'], ['\r\n'], ['\r'], ['\n', '\r\n'], ['\r\n', '\r', '\n']),
      fc.constantFrom('', '', '\uFEFF'),
      fc.boolean(),
    )
    .map(([all, ends, bom, isOpen]) => {
      const text = all.join('\n') + (isOpen ? '' : '\n');
      let at = 0;
      return withWords(bom + text.replaceAll('\n', () => ends[at++ % ends.length]), letter);
    });

export const markdown = (letter = 'W') => saved(fc.array(line, { maxLength: 10 }), letter);

/** What a user gives as a rule. */
export const typed = (letter = 'T') =>
  fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => withWords(lines.join('\n'), letter));

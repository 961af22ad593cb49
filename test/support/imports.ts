import { importChoices } from '../../src/app/rules/importing';
import { placeFor } from '../../src/app/rules/reports';
import { findCandidates } from '../../src/core/rules/importing/candidates';
import { lookAt, PROJECT } from './memoryDisk';
import { run } from './plans';

export const offered = (tree, args = {}) => importChoices(lookAt(tree), PROJECT, args).candidates;

/** What counts as a rule that stands on its own, whether or not its move would be of use. */
export function recognised(tree, args = {}) {
  const { world, facts } = lookAt(tree);
  const source = { place: placeFor(world, PROJECT, args), outside: facts, start: PROJECT, files: args.files };
  return findCandidates(source).candidates.map(({ rule: { text, when = '', paths = [] } }) => ({ text, when, paths }));
}

export const brief = (tree, args) =>
  recognised(tree, args).map(({ text, when, paths }) => [text, when, ...paths].filter(Boolean));

/** Imports the offered rules whose text is wanted. */
export const importing = (tree, wanted = () => true, args = {}) =>
  run(tree, {
    op: 'importRules',
    ...args,
    ids: offered(tree, args)
      .filter(({ text }) => wanted(text))
      .map(({ id }) => id),
  });

/** A text with brackets for the markers of its block. */
export const withBlockMarked = (text) =>
  text.replace(/<!-- memlens:rules:begin -->\r?\n.*-->/, '[').replace('<!-- memlens:rules:end -->', ']');

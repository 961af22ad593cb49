import { importChoices } from '../../src/app/rules/importing';
import { lookAt, PROJECT } from './memoryDisk';
import { run } from './plans';

export const offered = (tree, args = {}) => importChoices(lookAt(tree), PROJECT, args).candidates;

export const brief = (tree, args) =>
  offered(tree, args).map(({ text, when, paths }) => [text, when, ...paths].filter(Boolean));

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

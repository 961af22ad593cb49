import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { readText, type World } from '../../model/world';
import { insert, replace, splice } from '../../plan/edits';
import { Refusal } from '../../refusal';
import { eolOf } from '../../text/lines';
import type { Span } from '../../text/spans';
import type { Companion } from './host';

const KEY = 'instructions';
/** OpenCode would add the schema itself to a file that lacks it. */
const NEW_CONFIG = '{\n  "$schema": "https://opencode.ai/config.json"\n}\n';

export function instructionsIn(world: World, path: string): string[] | undefined {
  const list = listOf(world, readText(world, path) ?? '');
  return list?.children?.map(getNodeValue).filter((value) => typeof value === 'string');
}

/**
 * Keeps `entry` in the list of `config`. It goes first, in the file's own layout, so that taking it out gives back
 * every byte: a library's edit moves comments.
 */
export function listedIn(config: string, configs: readonly string[], entry: string): Companion {
  const quoted = JSON.stringify(entry);
  return {
    attach(draft, made) {
      if (instructionsIn(draft.world, config)?.includes(entry)) return;
      const text = draft.read(config) ?? NEW_CONFIG;
      const top = draft.world.parser.run(treeOf, text);
      const list = listOf(draft.world, text);
      if (top?.type !== 'object' || (list && list.type !== 'array'))
        throw new Refusal('bad-input', `${config} is not valid, so its "${KEY}" cannot name the rules.`);
      if (!draft.exists(config)) made.add(config);
      if (!list) made.add(`${config}#${KEY}`);
      draft.write(config, withFirst(text, list ?? top, list ? quoted : `"${KEY}": [${quoted}]`));
    },
    detach(draft, made) {
      for (const path of configs) {
        const list = listOf(draft.world, readText(draft.world, path) ?? '');
        const own = list?.children?.find(({ value }) => value === entry);
        if (!list || !own) continue;
        const text = draft.text(path);
        const whole = made.delete(`${path}#${KEY}`) && list.children?.length === 1;
        const rest = splice(text, [replace(spanOf(text, (whole && list.parent) || own), '')]);
        if (made.delete(path) && rest.replace(/\s/g, '') === NEW_CONFIG.replace(/\s/g, '')) draft.remove(path);
        else draft.write(path, rest);
      }
    },
  };
}

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  return errors.length === 0 ? tree : undefined;
}

function listOf({ parser }: World, text: string): Node | undefined {
  const top = text.includes(KEY) ? parser.run(treeOf, text) : undefined;
  return top && findNodeAtLocation(top, [KEY]);
}

function withFirst(text: string, { offset, children = [] }: Node, member: string): string {
  const [first] = children;
  if (!first) return splice(text, [insert(offset + 1, member)]);
  const indent = /\n([ \t]*)$/.exec(text.slice(offset, first.offset))?.[1];
  return splice(text, [insert(first.offset, `${member},${indent === undefined ? ' ' : eolOf(text) + indent}`)]);
}

/** A member with the comma that parts it from the next, or else from the one before. */
function spanOf(text: string, { offset, length }: Node): Span {
  const end = offset + length;
  const after = /^\s*,(?: |\r?\n[ \t]*)?/.exec(text.slice(end))?.[0];
  const before = after === undefined ? /,\s*$/.exec(text.slice(0, offset))?.[0] : undefined;
  return { start: offset - (before?.length ?? 0), end: end + (after?.length ?? 0) };
}

import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { readText, type World } from '../../model/world';
import { treeOf, withMember, withoutMember } from '../../plan/jsonMembers';
import { Refusal } from '../../refusal';
import type { Companion } from './host';

export const CONFIGS = ['opencode.json', 'opencode.jsonc'];
const KEY = 'instructions';
/** OpenCode would add the schema itself to a file that lacks it. */
export const NEW_CONFIG = '{\n  "$schema": "https://opencode.ai/config.json"\n}\n';

export function instructionsIn(world: World, path: string): string[] | undefined {
  const list = listOf(world, readText(world, path) ?? '');
  return list?.children?.map(getNodeValue).filter((value) => typeof value === 'string');
}

/** Keeps `entry` in the list of `config`, so that taking it out gives back every byte. */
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
      draft.write(
        config,
        withMember(text, list ?? top, () => (list ? quoted : `"${KEY}": [${quoted}]`)),
      );
    },
    detach(draft, made) {
      for (const path of configs) {
        const list = listOf(draft.world, readText(draft.world, path) ?? '');
        const own = list?.children?.find(({ value }) => value === entry);
        if (!list || !own) continue;
        const text = draft.text(path);
        const whole = made.delete(`${path}#${KEY}`) && list.children?.length === 1;
        const rest = withoutMember(text, (whole && list.parent) || own);
        if (made.delete(path) && rest.replace(/\s/g, '') === NEW_CONFIG.replace(/\s/g, '')) draft.remove(path);
        else draft.write(path, rest);
      }
    },
  };
}

function listOf({ parser }: World, text: string): Node | undefined {
  const top = text.includes(KEY) ? parser.run(treeOf, text) : undefined;
  return top && findNodeAtLocation(top, [KEY]);
}

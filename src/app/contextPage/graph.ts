import { cutOffset, type Memory } from '../../core/model/memory';
import { noteReferences } from '../../core/model/noteReferences';
import { isSetAside, Reach } from '../../core/model/reach';
import type { World } from '../../core/model/world';
import { shorten } from '../../core/text/figures';
import { maskIn } from '../../core/text/secrets';
import type { GraphNote } from '../../protocol/contextPage';
import { described } from '../rows/parts';
import { opensLabel } from '../transcripts/usage';

export function graphOf(world: World, memory: Memory): GraphNote[] {
  const { notes, index, indexPath } = memory;
  const text = index?.content.text ?? '';
  const cutAt = cutOffset(index);
  const entries = noteReferences(world, memory, indexPath, text);
  const listed = new Set(entries.filter(({ end }) => end <= cutAt).map(({ target }) => target));
  const reach = new Reach(world, memory);
  const [seen, reached] = [reach.from(listed), reach.from(entries.map(({ target }) => target))];
  const places = new Map(notes.map(({ path }, at) => [path, at]));
  const opens = notes.length > 0 ? world.opensIn?.(memory.dir) : undefined;
  return notes.map((note) => {
    const { path, name, type, description } = note;
    const unreached = isSetAside(note) ? 'aside' : 'orphan';
    return {
      name,
      path,
      state: listed.has(path) ? 'listed' : seen.has(path) ? 'linked' : reached.has(path) ? 'cut' : unreached,
      detail: described(
        type && shorten(type, 40),
        opens && opensLabel(opens, path),
        description && world.parser.remember(graphOf, description, () => shorten(maskIn(description), 200)),
      ),
      links: [...(reach.links.get(path) ?? [])].flatMap((target) => places.get(target) ?? []),
    };
  });
}

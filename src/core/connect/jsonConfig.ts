import { findNodeAtLocation, getNodeValue, type JSONPath, type Node } from 'jsonc-parser';
import type { Draft } from '../plan/draft';
import { insert, replace } from '../plan/edits';
import { indentAt, withoutMember, withValue } from '../plan/jsonMembers';
import { eolOf } from '../text/lines';
import { readConfig } from './configFile';
import { create, uncreate, unusable } from './entry';
import { excessIn, invalidJson, isBlank, treeUnder } from './jsonTree';

/** `.claude.json` grows with use. */
const MAX_MEGABYTES = 32;
/** A host's JSON file, in which what we add can be taken out again to the byte. */
export class JsonConfig {
  /** Each later text differs only by our own edits, which need no measuring. */
  private isMeasured = false;

  constructor(
    readonly path: string,
    /** The one key at the top under which anything is read or set. */
    private readonly key: string,
    /** What a new file starts with. */
    private readonly seed = '{\n}\n',
  ) {}

  get(draft: Draft, keys: JSONPath): unknown {
    const node = this.nodeAt(draft, keys);
    return node && getNodeValue(node);
  }

  /** Sets a property, or with a last key of -1 appends to a list. */
  set(draft: Draft, keys: JSONPath, value: unknown, made: Set<string>): void {
    this.start(draft, made);
    const old = keys.at(-1) === -1 ? undefined : this.nodeAt(draft, keys);
    if (old) {
      const span = { start: old.offset, end: old.offset + old.length };
      if (JSON.stringify(getNodeValue(old)) !== JSON.stringify(value))
        draft.edit(this.path, [replace(span, JSON.stringify(value))]);
      return;
    }
    const [outer, key] = [keys.slice(0, -1), keys.at(-1)];
    if (!this.nodeAt(draft, outer)) {
      this.set(draft, outer, key === -1 ? [] : {}, made);
      made.add(this.idOf(outer));
    }
    const fits = this.nodeAt(draft, outer)?.type === (key === -1 ? 'array' : 'object');
    const container = fits && this.opened(draft, outer, made);
    if (!container) throw unusable(this.path, `has something unexpected at "${outer.join('.')}". Mend that first`);
    draft.write(this.path, withValue(draft.text(this.path), container, key ?? -1, value));
  }

  /** Takes out a value, and whatever we added only to hold it. */
  remove(draft: Draft, keys: JSONPath, made: Set<string>): void {
    const node = this.nodeAt(draft, keys);
    if (!node) return;
    draft.write(this.path, withoutMember(draft.text(this.path), node.parent?.type === 'property' ? node.parent : node));
    const outer = keys.slice(0, -1);
    const { offset = 0, length = 0 } = this.nodeAt(draft, outer) ?? {};
    const text = draft.text(this.path);
    const inside = { start: offset + 1, end: offset + length - 1 };
    if (outer.length === 0 && made.has(this.path) && text.replace(/\s/g, '') === this.seed.replace(/\s/g, '')) {
      uncreate(draft, this.path, made);
    } else if (text.slice(inside.start, inside.end).trim() === '') {
      if (made.delete(`${this.idOf(outer)}{}`)) draft.edit(this.path, [replace(inside, '')]);
      if (!made.delete(this.idOf(outer))) return;
      if (outer.length > 0) this.remove(draft, outer, made);
      else draft.write(this.path, text.slice(0, offset) + text.slice(offset + length));
    }
  }

  private start(draft: Draft, made: Set<string>): void {
    const text = readConfig(draft, this.path, MAX_MEGABYTES);
    if (!draft.exists(this.path)) create(draft, this.path, this.seed, made);
    else if (isBlank(text)) {
      draft.write(this.path, `${text}{${eolOf(text)}}`);
      made.add(this.idOf([]));
    }
  }

  /** An empty `{}` in a file of several lines gets lines of its own. */
  private opened(draft: Draft, keys: JSONPath, made: Set<string>): Node | undefined {
    const [text, node] = [draft.text(this.path), this.nodeAt(draft, keys)];
    const isEmpty = node?.length === 2 && node.children?.length === 0;
    if (!isEmpty || (keys.length > 0 && !text.trim().includes('\n'))) return node;
    draft.edit(this.path, [insert(node.offset + 1, eolOf(text) + indentAt(text, node.offset))]);
    if (!made.has(this.idOf(keys))) made.add(`${this.idOf(keys)}{}`);
    return this.nodeAt(draft, keys);
  }

  private nodeAt(draft: Draft, keys: JSONPath): Node | undefined {
    const text = readConfig(draft, this.path, MAX_MEGABYTES);
    if (isBlank(text)) return undefined;
    const { parser } = draft.world;
    const excess = !this.isMeasured && parser.remember(excessIn, text, () => excessIn(text));
    if (excess) throw unusable(this.path, excess);
    this.isMeasured = true;
    const top = parser.remember(`tree under ${this.key}`, text, () => treeUnder(this.key, text));
    if (top?.type !== 'object')
      throw top ? unusable(this.path, 'is not a JSON object. Mend that first') : invalidJson(this.path, text);
    return keys.reduce<Node | undefined>((node, key) => {
      // The hosts take the last of two equal keys, and the library finds the first.
      if (
        node?.type === 'object' &&
        (node.children ?? []).filter(({ children }) => children?.[0]?.value === key).length > 1
      )
        throw unusable(this.path, `has "${key}" twice. Merge the two first`);
      return node && findNodeAtLocation(node, [key]);
    }, top);
  }

  private idOf(keys: JSONPath): string {
    return `${this.path}#${keys.join('.')}`;
  }
}

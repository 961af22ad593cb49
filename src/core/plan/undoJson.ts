// Takes a change to a JSON file back value by value. Programs rewrite their settings in their own order and layout,
// after which no line is where it was, and taking lines out would leave commas and brackets that do not parse.
import { findNodeAtLocation, getNodeValue, type JSONPath } from 'jsonc-parser';
import { isRecord } from '../text/frontMatter';
import { MASK } from '../text/secrets';
import { replace, splice } from './edits';
import { treeOf, withoutMember, withValue } from './jsonMembers';

/** Undefined takes the value out. A last key of -1 appends to a list. */
interface Step {
  readonly keys: JSONPath;
  readonly value: unknown;
}

/** What was there before a change, what the change left, and what is there now. */
interface Versions {
  readonly was: unknown;
  readonly left: unknown;
  readonly now: unknown;
}

/** A file that we made needs these for as long as it holds anything else. */
const FRAME_KEYS = ['format', 'version', '$schema'];

/**
 * Null deletes the file. Undefined means that a value which the change wrote has been changed since, or that a text is
 * no JSON. `compared` is the current text, masked as the other two are.
 */
export function undoJson(
  before: string | null,
  after: string,
  current: string,
  compared: string,
): string | null | undefined {
  const [left, now] = [parsed(after), parsed(compared)];
  if (!isRecord(left) || !isRecord(now)) return undefined;
  const frame = Object.fromEntries(Object.entries(left).filter(([key]) => FRAME_KEYS.includes(key)));
  const was = before === null || before.trim() === '' ? frame : parsed(before);
  const steps = isRecord(was) ? stepsBack([], { was, left, now }) : undefined;
  if (!steps || steps.some(({ value }) => JSON.stringify(value)?.includes(MASK))) return undefined;
  const text = steps.reduce<string | undefined>((sofar, step) => sofar && withStep(sofar, step), current);
  return before === null && text !== undefined && isEqual(parsed(text), frame) ? null : text;
}

function stepsBack(keys: JSONPath, versions: Versions): Step[] | undefined {
  const { was, left, now } = versions;
  if (isEqual(was, left) || isEqual(was, now)) return [];
  if (was === undefined && isEqual(left, withoutEmptyExtras(now, left))) return [{ keys, value: undefined }];
  if (Array.isArray(left) && Array.isArray(now)) return stepsInList(keys, Array.isArray(was) ? was : [], left, now);
  // Of an object that the change made, only a part can go if it holds nothing but other objects and lists.
  const canBeParted = isRecord(was) || (was === undefined && isRecord(left) && Object.values(left).every(isContainer));
  if (canBeParted && isRecord(left) && isRecord(now)) return stepsInObject(keys, isRecord(was) ? was : {}, left, now);
  const isGoneWithContainer = left === undefined && isContainer(was) && isContainer(now);
  if (isGoneWithContainer) return stepsBack(keys, { was, left: Array.isArray(was) ? [] : {}, now });
  return isEqual(left, now) ? [{ keys, value: was }] : undefined;
}

function stepsInObject(keys: JSONPath, ...[was, left, now]: Record<string, unknown>[]): Step[] | undefined {
  const names = new Set([...Object.keys(was ?? {}), ...Object.keys(left ?? {})]);
  const parts = [...names].map((name) =>
    stepsBack([...keys, name], { was: was?.[name], left: left?.[name], now: now?.[name] }),
  );
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

function stepsInList(keys: JSONPath, was: unknown[], left: unknown[], now: unknown[]): Step[] | undefined {
  const [added, removed] = [lacking(left, was), lacking(was, left)];
  const places = added.map((item) => now.findIndex((other) => isEqual(item, other)));
  if (places.includes(-1)) return undefined;
  const [place] = places;
  if (place !== undefined && added.length === 1 && removed.length === 1)
    return stepsBack([...keys, place], { was: removed[0], left: added[0], now: added[0] });
  return [
    ...places.sort((a, b) => b - a).map((at) => ({ keys: [...keys, at], value: undefined })),
    ...lacking(removed, now).map((value) => ({ keys: [...keys, -1], value })),
  ];
}

function withStep(text: string, { keys, value }: Step): string | undefined {
  const [tree, key] = [treeOf(text), keys.at(-1)];
  const container = tree && findNodeAtLocation(tree, keys.slice(0, -1));
  if (!container || key === undefined) return undefined;
  const old = key === -1 ? undefined : findNodeAtLocation(container, [key]);
  if (value === undefined) return old && withoutMember(text, old.parent?.type === 'property' ? old.parent : old);
  if (old) return splice(text, [replace({ start: old.offset, end: old.offset + old.length }, JSON.stringify(value))]);
  return withValue(text, container, key, value);
}

/** An app may fill in an empty field, such as `env`, beside those that we wrote. */
function withoutEmptyExtras(now: unknown, left: unknown): unknown {
  if (!isRecord(now) || !isRecord(left)) return now;
  const isExtra = (key: string, value: unknown): boolean =>
    !(key in left) && isContainer(value) && Object.keys(value).length === 0;
  return Object.fromEntries(Object.entries(now).filter(([key, value]) => !isExtra(key, value)));
}

/** The items of `list` that `other` does not have. */
function lacking(list: readonly unknown[], other: readonly unknown[]): unknown[] {
  const known = new Set(other.map(canonical));
  return list.filter((item) => !known.has(canonical(item)));
}

function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isEqual(a: unknown, b: unknown): boolean {
  return canonical(a) === canonical(b);
}

/** The order of keys makes no difference. */
function canonical(value: unknown): string | undefined {
  return JSON.stringify(value, (_, inner: unknown) =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}

function parsed(text: string): unknown {
  const tree = treeOf(text);
  return tree && getNodeValue(tree);
}

import { groupBy } from '../../lists';
import { respellLinks } from '../../model/respell';
import { textOf } from '../chunks';
import { refusalFor } from '../fault';
import { MAX_RULES, TOO_LARGE } from '../limits';
import type { ListedRule } from '../list';
import { pointersIn } from '../pointer';
import type { Rule } from '../rule';
import type { Sync } from '../sync/sync';
import type { Target } from '../sync/targets';
import { spelledFor, wantedOf } from '../sync/wanted';
import { entryFor, ruleIn } from '../wording';
import { fingerprintOf } from '../written';
import { baseOf } from './base';
import { anchorsIn, type Wording } from './pairing';

/** A line that was typed into a block, with its links spelt for the list. */
export interface Typed extends Wording {
  readonly whole: string;
  /** The line, parted into its situation, its paths and its text. */
  readonly rule: Rule;
}

/** An entry of the list that the block lacks. */
export interface Absent extends Wording {
  /** The first of the rules that are written so. */
  readonly rule: ListedRule;
  readonly rules: readonly ListedRule[];
  /** The rule as a block words it, which need not be how the list does. */
  readonly worded: Rule;
  /** The last sync wrote it into this block. */
  readonly wasWritten: boolean;
}

/** How a block and the list each differ from what the last sync wrote. */
export interface Sides {
  /** Without a base, every difference looks like an addition. */
  readonly hasBase: boolean;
  readonly typed: readonly Typed[];
  /** Typed headings and comments, which are no rules in the list either. */
  readonly asides: readonly string[];
  /** Rules of the list that were typed into the block as they are. */
  readonly retyped: readonly ListedRule[];
  readonly absent: readonly Absent[];
  /** The entries that neither side has any more, by fingerprint, with the entry that each stood below. */
  readonly contested: ReadonlyMap<string, string>;
  fingerprintOf(rule: Rule): string;
}

export function sidesOf(sync: Sync, target: Target): Sides {
  const { place, list } = sync;
  const { world } = place;
  const { path, holder: { text: source = '', block } = {}, planned } = target;
  const entryOf = (rule: Rule): string => spelledFor(world, wantedOf(world, rule, list.path, 0), path).entry;
  const chunks = (block?.chunks ?? []).map((chunk) => {
    const entry = source.slice(chunk.start, chunk.end).trimEnd();
    const isAside = ['heading', 'comment', 'break'].includes(chunk.kind) && !chunk.unclosed;
    return { entry, print: fingerprintOf(entry), written: textOf(source, chunk), isAside };
  });
  const entries = new Map(list.rules.map((rule) => [rule, entryOf(rule)]));
  const listed = groupBy(list.rules, (rule) => fingerprintOf(entries.get(rule) ?? ''));
  const due = [...new Set([...entries.values(), ...(planned?.rules ?? []).map(({ entry }) => entry)])];
  const ours = new Set(due.map(fingerprintOf));
  const held = new Set(chunks.map(({ print }) => print));
  const found = baseOf(
    sync,
    target,
    chunks.map(({ entry }) => entry),
    due,
  );
  const base = new Set(found ?? [...held].filter((print) => ours.has(print)));

  const fresh = chunks.filter(({ print, written }) => !base.has(print) && written !== '');
  const typed = fresh.filter(({ print, written }) => !ours.has(print) && pointersIn(written).length === 0);
  if (typed.length > MAX_RULES) throw refusalFor(path, TOO_LARGE);
  const anchors = new Set([...base].filter((print) => held.has(print) && listed.has(print)));
  const [inBase, inBlock, inList] = [base, held, listed].map((prints) => anchorsIn([...prints.keys()], anchors));
  const lost = [...base].filter((print) => !held.has(print) && !ours.has(print));
  return {
    hasBase: found !== undefined,
    typed: typed
      .filter(({ isAside }) => !isAside)
      .map(({ print, written }) => {
        const whole = respellLinks(world, written, path, list.path);
        const rule = ruleIn(whole);
        return { whole, rule, text: rule.text, below: inBlock?.get(print) ?? '' };
      }),
    asides: typed.flatMap(({ isAside, written }) => (isAside ? written : [])),
    retyped: fresh.flatMap(({ print }) => listed.get(print) ?? []),
    absent: [...listed].flatMap(([print, rules]) => {
      const [rule] = rules;
      if (!rule || held.has(print)) return [];
      const worded = ruleIn(entryFor(world.parser, rule).slice(2).replaceAll('\n  ', '\n'));
      const wasWritten = base.has(print);
      return {
        rule,
        rules,
        worded,
        wasWritten,
        text: worded.text,
        below: (wasWritten ? inBase : inList)?.get(print) ?? '',
      };
    }),
    contested: new Map(lost.map((print) => [print, inBase?.get(print) ?? ''])),
    fingerprintOf: (rule) => fingerprintOf(entryOf(rule)),
  };
}

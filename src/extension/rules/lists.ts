// Which list of rules a command means.
import { sep } from 'node:path';
import type { Row } from '../../protocol/rows';
import type { AboutRules } from '../../protocol/rules';
import { pickOne } from '../ui/prompts';
import type { Clicked } from '../views/clicks';
import type { RulesView } from './rulesView';

/** The list of the row that was clicked, or the only one that `fits`, or the one that the user picks. */
export async function chooseList(
  view: RulesView,
  clicked: Clicked,
  title: string,
  fits: (list: Row) => boolean = ({ children = [] }) => children.length > 0,
): Promise<AboutRules | undefined> {
  const lists = await view.lists();
  if (clicked?.row) return listOf(lists, clicked)?.inRules;
  const fitting = lists.some(fits) ? lists.filter(fits) : lists.slice(0, 1);
  return (fitting.length > 1 ? await pickList(title, fitting) : fitting[0])?.inRules;
}

export function pickList(title: string, lists: readonly Row[]): Promise<Row | undefined> {
  const choices = lists.map((value) => {
    const { label, description, tooltip: detail } = value;
    return { label, description, detail, value };
  });
  return pickOne(title, choices, { placeHolder: 'Which list of rules' });
}

export function listOf(lists: readonly Row[], clicked: Clicked): Row | undefined {
  const about = clicked?.row?.inRules;
  return lists.find(({ inRules }) => about && inRules?.start === about.start && inRules.global === about.global);
}

export function nearestList(lists: readonly Row[], start: string): Row | undefined {
  const holds = ({ inRules }: Row): boolean =>
    inRules?.global === false && (start + sep).startsWith(inRules.start + sep);
  const depth = ({ inRules }: Row): number => inRules?.start.length ?? 0;
  return lists.filter(holds).sort((a, b) => depth(b) - depth(a))[0] ?? lists[0];
}

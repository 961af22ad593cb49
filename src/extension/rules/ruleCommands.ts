import * as vscode from 'vscode';
import type { Operation, Operations } from '../../protocol/changes';
import type { Row } from '../../protocol/rows';
import type { AboutRules, RuleReport } from '../../protocol/rules';
import type { Changes } from '../changes/changes';
import { askText, type Pickers, pickFrom, selectionIn } from '../changes/pickers';
import { fillIn, pickList } from './ruleForm';
import type { RulesView } from './rulesView';

export type Clicked = { readonly row: Partial<Row> } | undefined;
export type RuleCommand = (clicked: Clicked) => Promise<unknown>;

type Chosen = AboutRules & { readonly rule: RuleReport; readonly from: Row };

/** The commands that change a list. */
export function listCommands(view: RulesView, changes: Changes, pick: Pickers): Record<string, RuleCommand> {
  const add = async (title: string, clicked: Clicked, source: Operations['addRule']): Promise<void> => {
    const lists = await view.lists();
    const list = listOf(lists, clicked?.row?.inRules) ?? nearest(lists, changes.start);
    const { list: chosen, ...fields } =
      (list && (await fillIn(title, 'Add the rule', { text: source.text, list }, lists))) || {};
    if (chosen?.inRules)
      await changes.run(
        { op: 'addRule', ...source, ...fields, global: chosen.inRules.global },
        chosen.inRules.global ? changes.start : chosen.inRules.start,
      );
  };
  const onRule =
    (
      title: string,
      fits: (rule: RuleReport) => boolean,
      operationFor: (chosen: Chosen) => Promise<Operation | undefined> | Operation,
    ): RuleCommand =>
    async (clicked) => {
      const chosen = await chooseRule(await view.lists(), clicked, title, fits);
      const operation = chosen && (await operationFor(chosen));
      if (operation) await changes.run(operation, chosen.start);
    };
  const changing = ({ global, rule }: Chosen, change: Operations['changeRule']['change']): Operation => ({
    op: 'changeRule',
    global,
    rule: addressOf(rule),
    change,
  });

  return {
    async addRule(clicked) {
      const text = await askText('Add Rule', 'What every agent should do, or know', {
        placeHolder: 'Use pnpm, never npm.',
      });
      if (text) await add('Add Rule', clicked, { text });
    },
    async addRuleFromSelection() {
      const { document, selection } = vscode.window.activeTextEditor ?? {};
      if (!document || !selection) return;
      const isSaved = document.uri.scheme === 'file' && !document.isDirty;
      const source = isSaved ? { selection: selectionIn(document, selection) } : { text: document.getText(selection) };
      await add('Add Rule from Selection', undefined, source);
    },
    async addRuleFromNote(clicked) {
      const { note } = (await pick.note(clicked, 'Add Rule from Note')) ?? {};
      if (note) await add('Add Rule from Note', undefined, { note });
    },
    editRule: onRule(
      'Edit Rule',
      () => true,
      async (chosen) => {
        const { text, when, paths, tools } = chosen.rule;
        const start = { text, when: when ?? '', paths, tools, list: chosen.from };
        const form = await fillIn('Edit Rule', 'Save the rule', start, []);
        const changed = (['text', 'when', 'paths', 'tools'] as const).filter((key) => form?.[key] !== start[key]);
        return form && changing(chosen, Object.fromEntries(changed.map((key) => [key, form[key]])));
      },
    ),
    switchRuleOff: onRule(
      'Switch Rule Off',
      ({ enabled }) => enabled,
      (chosen) => changing(chosen, { off: true }),
    ),
    switchRuleOn: onRule(
      'Switch Rule On',
      ({ enabled }) => !enabled,
      (chosen) => changing(chosen, { off: false }),
    ),
    approveRule: onRule(
      'Approve Rule',
      ({ proposedBy }) => proposedBy !== null,
      (chosen) => changing(chosen, { off: false }),
    ),
    confirmRule: onRule(
      'Confirm Rule',
      ({ enabled }) => enabled,
      (chosen) => changing(chosen, { confirm: true }),
    ),
    removeRule: onRule(
      'Remove Rule',
      () => true,
      ({ global, rule }) => ({ op: 'removeRule', global, rule: addressOf(rule) }),
    ),
  };
}

/** The list of the row that was clicked, or the only one that `fits`, or the one that the user picks. */
export async function chooseList(
  view: RulesView,
  clicked: Clicked,
  title: string,
  fits: (list: Row) => boolean = ({ children = [] }) => children.length > 0,
): Promise<AboutRules | undefined> {
  const lists = await view.lists();
  const fitting = lists.some(fits) ? lists.filter(fits) : lists.slice(0, 1);
  return (listOf(lists, clicked?.row?.inRules) ?? (fitting.length > 1 ? await pickList(title, fitting) : fitting[0]))
    ?.inRules;
}

function listOf(lists: readonly Row[], about?: AboutRules): Row | undefined {
  return lists.find(({ inRules }) => about && inRules?.start === about.start && inRules.global === about.global);
}

function nearest(lists: readonly Row[], start: string): Row | undefined {
  return lists.find(({ inRules }) => inRules && !inRules.global && start.startsWith(inRules.start)) ?? lists[0];
}

async function chooseRule(
  lists: readonly Row[],
  clicked: Clicked,
  title: string,
  fits: (rule: RuleReport) => boolean,
): Promise<Chosen | undefined> {
  const about = clicked?.row?.inRules;
  const own = listOf(lists, about);
  if (about?.rule && own) return { ...about, rule: about.rule, from: own };
  const items = lists.flatMap((from) =>
    (from.children ?? []).flatMap(({ label, description, inRules }) =>
      inRules?.rule && fits(inRules.rule)
        ? [
            {
              label,
              description: [from.label, description].filter(Boolean).join(' · '),
              value: { ...inRules, rule: inRules.rule, from },
            },
          ]
        : [],
    ),
  );
  if (items.length > 0) return pickFrom(title, items);
  void vscode.window.showInformationMessage('There is no such rule.');
  return undefined;
}

function addressOf({ number, text }: RuleReport): Operations['removeRule']['rule'] {
  return { rule: String(number), text };
}

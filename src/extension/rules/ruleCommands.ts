import * as vscode from 'vscode';
import type { Operation, Operations } from '../../protocol/changes';
import type { Row } from '../../protocol/rows';
import type { AboutRules, RuleReport } from '../../protocol/rules';
import type { Changes } from '../changes/changes';
import { selectionIn } from '../changes/forms';
import type { Pickers } from '../changes/pickers';
import type { Commands } from '../commands';
import type { StartFolders } from '../startFolders';
import { askText, pickOne } from '../ui/prompts';
import type { Clicked } from '../views/clicks';
import { listOf, nearestList } from './lists';
import { fillIn } from './ruleForm';
import type { RulesView } from './rulesView';

type Chosen = AboutRules & { readonly rule: RuleReport; readonly from: Row };

/** The commands that change a list. */
export function ruleCommands(view: RulesView, starts: StartFolders, changes: Changes, pick: Pickers): Commands {
  const add = async (
    title: string,
    clicked: Clicked,
    source: Operations['addRule'],
    start = starts.any,
  ): Promise<void> => {
    const lists = await view.lists();
    const list = clicked?.row ? listOf(lists, clicked) : nearestList(lists, start);
    const { list: chosen, ...fields } =
      (list && (await fillIn(title, 'Add the rule', { text: source.text, list }, lists))) || {};
    if (chosen?.inRules)
      await changes.run(
        { op: 'addRule', ...source, ...fields, global: chosen.inRules.global },
        chosen.inRules.global ? start : chosen.inRules.start,
      );
  };
  const onRule =
    (
      title: string,
      fits: (rule: RuleReport) => boolean,
      operationFor: (chosen: Chosen) => Promise<Operation | undefined> | Operation,
    ) =>
    async (clicked: Clicked) => {
      const chosen = await chooseRule(await view.lists(), clicked, title, fits);
      const operation = chosen && (await operationFor(chosen));
      if (operation) await changes.run(operation, chosen.start);
    };
  const setting = (title: string, fits: (rule: RuleReport) => boolean, change: Operations['changeRule']['change']) =>
    onRule(title, fits, (chosen) => changing(chosen, change));
  const changing = ({ global, rule }: Chosen, change: Operations['changeRule']['change']): Operation => ({
    op: 'changeRule',
    global,
    rule: addressOf(rule),
    change,
  });

  return {
    async addRule(clicked: Clicked) {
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
    async addRuleFromNote(clicked: Clicked) {
      const { note, start } = (await pick.note(clicked, 'Add Rule from Note')) ?? {};
      if (note) await add('Add Rule from Note', undefined, { note }, start);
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
    switchRuleOff: setting('Switch Rule Off', ({ enabled }) => enabled, { off: true }),
    switchRuleOn: setting('Switch Rule On', ({ enabled }) => !enabled, { off: false }),
    approveRule: setting('Approve Rule', ({ proposedBy }) => proposedBy !== null, { off: false }),
    confirmRule: setting('Confirm Rule', ({ enabled }) => enabled, { confirm: true }),
    removeRule: onRule(
      'Remove Rule',
      () => true,
      ({ global, rule }) => ({ op: 'removeRule', global, rule: addressOf(rule) }),
    ),
  };
}

async function chooseRule(
  lists: readonly Row[],
  clicked: Clicked,
  title: string,
  fits: (rule: RuleReport) => boolean,
): Promise<Chosen | undefined> {
  const about = clicked?.row?.inRules;
  const own = listOf(lists, clicked);
  if (about?.rule) return own && { ...about, rule: about.rule, from: own };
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
  return lists.length > 0 ? pickOne(title, items, { none: 'There is no such rule.' }) : undefined;
}

function addressOf({ number, text }: RuleReport): Operations['removeRule']['rule'] {
  return { rule: String(number), text };
}

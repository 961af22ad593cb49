import * as vscode from 'vscode';
import { SHOW_CHANGE_COMMAND } from '../../protocol/history';
import type { Row, Tone } from '../../protocol/rows';
import { tailOf } from '../ui/words';
import { atLine } from '../ui/workbench';

/** A tree item's label can be coloured only through a decoration on its resource. */
const TONE_SCHEME = 'memory-lens-tone';

const COLORS: Record<Tone, string> = {
  error: 'list.errorForeground',
  warning: 'list.warningForeground',
  active: 'testing.iconPassed',
  muted: 'descriptionForeground',
};

/** High contrast themes have no colours for labels, but do for these. */
const ICON_COLORS: Record<Tone, string> = {
  ...COLORS,
  error: 'problemsErrorIcon.foreground',
  warning: 'problemsWarningIcon.foreground',
};

const FILE_KINDS = new Set<Row['kind']>(['file', 'skipped', 'target']);
const PROJECT_KINDS = new Set<Row['kind']>(['project', 'changes']);
/** These stand for a line of a file. */
const LINE_KINDS = new Set<Row['kind']>(['lost', 'entry', 'rule']);
const MAX_FILE_LABEL = 36;
const MAX_PROJECT_LABEL = 24;

export const rowDecorations: vscode.FileDecorationProvider = {
  provideFileDecoration: ({ scheme, authority }) =>
    scheme === TONE_SCHEME ? { color: new vscode.ThemeColor(COLORS[authority as Tone]) } : undefined,
};

export function toItem(id: string, row: Row, unsaved: boolean): vscode.TreeItem {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const hasChildren = row.memoryDir !== undefined || row.folded || (row.children?.length ?? 0) > 0;
  const item = new vscode.TreeItem(labelOf(row), hasChildren ? (row.expanded ? Expanded : Collapsed) : None);
  const description = [unsaved && !LINE_KINDS.has(row.kind) && 'unsaved', row.description].filter(Boolean).join(' · ');
  item.id = id;
  item.contextValue = traitsOf(row).join(' ');
  item.description = description;
  item.tooltip = [
    row.tooltip ?? row.label,
    (row.kind === 'rule' || !LINE_KINDS.has(row.kind)) && row.kind !== 'message' && row.description,
    unsaved && 'It has unsaved changes, which Claude Code does not see.',
  ]
    .filter(Boolean)
    .join('\n');
  item.accessibilityInformation = { label: [row.label, description].filter(Boolean).join(', ') };
  if (row.icon)
    item.iconPath = new vscode.ThemeIcon(row.icon, row.tone && new vscode.ThemeColor(ICON_COLORS[row.tone]));
  if (row.tone === 'error' || row.tone === 'warning') {
    item.resourceUri = vscode.Uri.from({ scheme: TONE_SCHEME, authority: row.tone, path: '/row' });
  }
  if (row.target) {
    const { path, line } = row.target;
    item.command = { title: 'Open', command: 'vscode.open', arguments: [vscode.Uri.file(path), atLine(line)] };
  }
  if (row.changes && row.kind !== 'changes')
    item.command = { title: 'Show', command: SHOW_CHANGE_COMMAND, arguments: [row.changes[0]] };
  return item;
}

/** Short, so that a side bar of the usual width has room for the cause beside it. */
function labelOf({ kind, label }: Row): string {
  if (PROJECT_KINDS.has(kind)) return tailOf(label, MAX_PROJECT_LABEL, 1);
  return FILE_KINDS.has(kind) ? tailOf(label.replace(/^\.claude[/\\](?=rules[/\\])/, ''), MAX_FILE_LABEL, 2) : label;
}

/** What the menus in package.json choose commands by. */
function traitsOf({ kind, about, inRules, target, changedFile }: Row): string[] {
  const traits = {
    memory: about && (kind === 'section' || kind === 'project' || kind === 'personal' || kind === 'index'),
    note: about?.note && kind !== 'archived' && kind !== 'repeat',
    hook: about?.entry?.hook !== undefined,
    [about?.entry?.pinned ? 'pinned' : 'loose']: about?.entry,
    full: about?.full,
    stranded: about?.stranded,
    versioned: changedFile ?? (target && ['file', 'index', 'twin', 'archived'].includes(kind)),
    [inRules?.rule?.enabled ? 'on' : inRules?.rule?.proposedBy ? 'proposed' : 'off']: inRules?.rule,
    [inRules?.state ?? '']: inRules?.state,
  };
  return [kind, ...Object.keys(traits).filter((name) => traits[name])];
}

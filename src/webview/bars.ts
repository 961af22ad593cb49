import type { ContextPage, IndexBudgets, MemoryPart, PageMessage, SourcePart } from '../protocol/contextPage';
import { button, html, opening, roam, section } from './elements';

const SOURCES: Record<SourcePart['source'], string> = {
  managed: 'Managed policy',
  user: 'Your own files',
  project: 'This project',
  local: 'Local files',
  auto: 'Auto memory',
};
const MAX_LISTED = 5;

interface Segment {
  readonly kind: string;
  readonly label: string;
  readonly weight: number;
  readonly message: PageMessage;
}

export function sourcesSection({ sources, total }: ContextPage): HTMLElement {
  const title = 'What fills the start of a conversation';
  if (sources.length === 0)
    return section(title, 'Nothing loads: there is no CLAUDE.md, AGENTS.md, rule or memory yet.');
  const tokensOf = (parts: readonly SourcePart[]): number => parts.reduce((sum, { tokens }) => sum + tokens, 0);
  const groups = Object.entries(SOURCES).flatMap(([source, name]) => {
    const own = sources.filter((part) => part.source === source).sort((a, b) => b.tokens - a.tokens);
    if (own.length === 0) return [];
    const share = Math.round((100 * tokensOf(own)) / tokensOf(sources));
    const rows = own
      .slice(0, MAX_LISTED)
      .map(({ label, size, target }) =>
        html(
          'li',
          {},
          button(`file ${label}`, opening(target), { class: 'link' }, label),
          ' ',
          html('span', { class: 'muted' }, size),
        ),
      );
    const more =
      own.length > rows.length &&
      html(
        'li',
        {},
        button(`more ${source}`, { type: 'loaded' }, { class: 'link' }, `and ${own.length - rows.length} more`),
      );
    return html(
      'div',
      {},
      html('h3', {}, swatch(source), `${name} · ${share || '<1'}%`),
      html('ul', {}, ...rows, more),
    );
  });
  const segments = sources.map(({ source, label, size, tokens, target }) => ({
    kind: source,
    label: `${SOURCES[source]}: ${label} · ${size}`,
    weight: tokens,
    message: opening(target),
  }));
  return section(
    title,
    total,
    bar('Files that load at start, in order', segments),
    html('div', { class: 'columns' }, ...groups),
  );
}

export function budgetsSection(budgets: IndexBudgets | undefined): HTMLElement {
  const title = 'The budgets of MEMORY.md';
  if (!budgets) return section(title, 'There is no index yet.');
  const scale = Math.max(1, ...budgets.gauges.map(({ share }) => share));
  const rows = budgets.gauges.map(({ label, share, kept, tone }, at) => {
    const [loaded, lost, limit] = [
      html('span', { class: `fill ${tone === 'warning' ? 'near' : 'loaded'}` }),
      html('span', { class: 'fill cut' }),
      html('span', { class: 'limit' }),
    ];
    loaded.style.width = `${(100 * kept) / scale}%`;
    lost.style.width = `${(100 * (share - kept)) / scale}%`;
    limit.style.left = `${100 / scale}%`;
    const text = `${label}${share > 1 ? ' · over' : tone ? ' · nearly full' : ''}`;
    const track = html('span', { class: 'track' }, loaded, share > kept && lost, limit);
    return button(`gauge ${at}`, opening(budgets.target), { class: 'gauge' }, html('span', {}, text), track);
  });
  return section(title, budgets.summary, ...rows);
}

export function memorySection({ memory, memorySummary }: ContextPage): HTMLElement {
  const messageOf = ({ target }: MemoryPart): PageMessage => (target ? opening(target) : { type: 'search' });
  const segments = memory.map((part) => ({
    kind: part.part,
    label: `${part.label} · ${part.size}`,
    weight: part.units,
    message: messageOf(part),
  }));
  const legend = memory.map((part) =>
    html(
      'li',
      {},
      swatch(part.part),
      button(`part ${part.part}`, messageOf(part), { class: 'link' }, part.label),
      ' ',
      html('span', { class: 'muted' }, part.size),
    ),
  );
  return section(
    'Loaded against total memory',
    memorySummary,
    memory.length > 0 && bar('Parts of the memory', segments),
    html('ul', {}, ...legend),
  );
}

function bar(name: string, segments: readonly Segment[]): HTMLElement {
  const marks = segments.map(({ kind, label, weight, message }, at) => {
    const element = html('span', { class: `segment ${kind}`, title: label, 'data-key': `${name} ${at}` });
    element.style.flexGrow = String(weight);
    return { element, label, message };
  });
  roam(marks);
  return html('div', { class: 'bar', role: 'group', 'aria-label': name }, ...marks.map(({ element }) => element));
}

function swatch(kind: string): HTMLElement {
  return html('span', { class: `swatch ${kind}`, 'aria-hidden': 'true' });
}

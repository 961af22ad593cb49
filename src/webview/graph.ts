import type { ContextPage, GraphNote } from '../protocol/contextPage';
import { counted } from '../protocol/counted';
import { html, type Mark, opening, roam, section, svg } from './elements';
import { finder } from './finder';
import { layOut } from './layout';

/** Up to this many notes, each has its name beside it and a line from the index. */
const MAX_NAMED = 30;
const MAX_NAME_UNITS = 24;

const CIRCLE = 'M-5,0a5,5 0 1 0 10,0a5,5 0 1 0 -10,0';
/** Each has a shape of its own, so that none rests on colour alone. Those that need attention come first. */
const STATES: Record<GraphNote['state'], { name: string; meaning: string; shape: string }> = {
  orphan: { name: 'orphan', meaning: 'nothing leads Claude to it', shape: 'M0,-7L7,6H-7Z' },
  cut: { name: 'cut', meaning: 'its entry is past the cut', shape: 'M-5,-5H5V5H-5Z' },
  linked: { name: 'linked', meaning: 'reached through another note', shape: CIRCLE },
  listed: { name: 'listed', meaning: 'its entry loads', shape: CIRCLE },
  aside: { name: 'set aside', meaning: 'archived, superseded or empty', shape: 'M0,-6L6,0L0,6L-6,0Z' },
};

export function graphSection({ notes, index }: ContextPage, width: number): HTMLElement {
  const title = 'Notes and links';
  if (notes.length === 0) return section(title, 'There are no notes yet.');
  const rank = ({ state }: GraphNote): number => Object.keys(STATES).indexOf(state);
  const ordered = notes.toSorted((a, b) => rank(a) - rank(b));
  const places = new Map(ordered.map((note, at) => [note, at]));
  const links = ordered.flatMap((note, from) =>
    note.links.flatMap((other): [number, number][] => {
      const to = places.get(notes[other] ?? note) ?? from;
      return to === from ? [] : [[from, to]];
    }),
  );
  const isNamed = notes.length <= MAX_NAMED;
  const hub = ordered.length;
  const entries = ordered.flatMap(({ state }, at): [number, number][] =>
    isNamed && index && (state === 'listed' || state === 'cut') ? [[hub, at]] : [],
  );
  const edges = [...links, ...entries];
  const { points, height, gridTop } = layOut(
    hub + Number(entries.length > 0),
    edges,
    width,
    isNamed ? { x: 190, y: 30 } : { x: 17, y: 17 },
  );

  const lines = edges.map(([from, to]) => {
    const kind = from !== hub ? 'edge' : `edge entry ${ordered[to]?.state === 'cut' ? 'lost' : ''}`;
    return svg('line', { class: kind, x1: points[from]?.x, y1: points[from]?.y, x2: points[to]?.x, y2: points[to]?.y });
  });
  const nodeOf = (at: number, kind: string, shape: string, name: string): SVGElement =>
    svg(
      'g',
      { class: `node ${kind}`, transform: `translate(${points[at]?.x},${points[at]?.y})`, 'data-key': `note ${name}` },
      svg('circle', { class: 'halo', r: 9 }),
      svg('path', { d: shape }),
      isNamed &&
        svg('text', { x: 12, y: 4 }, name.length > MAX_NAME_UNITS ? `${name.slice(0, MAX_NAME_UNITS - 1)}…` : name),
    );
  const marks: Mark[] = ordered.map(({ name, path, state, detail }, at) => ({
    element: nodeOf(at, state, STATES[state].shape, name),
    label: [name, `${STATES[state].name}: ${STATES[state].meaning}`, detail].filter(Boolean).join(' · '),
    message: opening({ path, line: 0 }),
  }));
  if (entries.length > 0)
    marks.push({
      element: nodeOf(hub, 'index', 'M-7,-7H7V7H-7Z', 'MEMORY.md'),
      label: 'MEMORY.md, the index',
      message: opening(index),
    });

  const caption = html(
    'p',
    { class: 'caption' },
    'Point at a note, or go through them with the arrow keys. Enter opens one.',
  );
  roam(marks, caption, (active) => {
    for (const [at, line] of lines.entries())
      line.classList.toggle('active', edges[at]?.includes(active ?? -1) ?? false);
  });
  const chart = svg(
    'svg',
    { width, height, role: 'group', 'aria-label': 'Notes, orphans first' },
    gridTop !== undefined &&
      svg('text', { x: 10, y: gridTop - 18 }, isNamed ? 'With no link' : 'With no link to or from another note'),
    svg('g', { 'aria-hidden': 'true' }),
    ...marks.map(({ element }) => element),
  );
  for (const line of lines) chart.querySelector('g')?.append(line);
  const summary = `${counted(notes.length, 'note')} and ${counted(links.length, 'link')} between them.${isNamed ? '' : ' The lines from MEMORY.md are left out.'}`;
  return section(title, summary, legend(notes), !isNamed && finder(ordered, marks), caption, chart);
}

function legend(notes: readonly GraphNote[]): HTMLElement {
  const items = Object.entries(STATES).flatMap(([state, { name, meaning, shape }]) => {
    const { length } = notes.filter((note) => note.state === state);
    const icon = svg(
      'svg',
      { width: 16, height: 16, viewBox: '-8 -8 16 16', class: `node ${state}`, 'aria-hidden': 'true' },
      svg('path', { d: shape }),
    );
    return length === 0
      ? []
      : html(
          'li',
          {},
          icon,
          `${length.toLocaleString('en')} ${name}`,
          html('span', { class: 'muted' }, `: ${meaning}`),
        );
  });
  return html('ul', { class: 'legend' }, ...items);
}

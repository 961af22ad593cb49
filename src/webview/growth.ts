import type { ContextPage, GrowthPoint } from '../protocol/contextPage';
import { localTime } from '../protocol/history';
import { html, opening, roam, section, svg } from './elements';

const HEIGHT = 170;
const MARGIN = { left: 44, right: 46, top: 10, bottom: 22 };

export function growthSection({ growth, index }: ContextPage, width: number): HTMLElement {
  const title = 'How the index has grown';
  const [first, last] = [growth[0], growth.at(-1)];
  if (!first || !last || growth.length < 2)
    return section(title, first ? `${first.label}. Each later change adds a point here.` : 'There is no index yet.');

  // A restored file has its old time, and still comes after the version before it.
  const times: number[] = [];
  for (const { time } of growth) times.push(Math.max(time, (times.at(-1) ?? 0) + 1));
  const [from = 0, to = 1] = [times[0], times.at(-1)];
  const top = 1.1 * Math.max(1, ...growth.flatMap(({ lines, units }) => [lines, units]));
  const right = width - MARGIN.right;
  const xOf = (at: number): number =>
    MARGIN.left + ((right - MARGIN.left) * ((times[at] ?? from) - from)) / (to - from);
  const yOf = (share: number): number => HEIGHT - MARGIN.bottom - ((HEIGHT - MARGIN.top - MARGIN.bottom) * share) / top;
  const text = (x: number, y: number, anchor: string, words: string): SVGElement =>
    svg('text', { x, y, 'text-anchor': anchor }, words);
  const rule = (share: number, kind: string, name: string): SVGElement[] => [
    svg('line', { class: kind, x1: MARGIN.left, x2: right, y1: yOf(share), y2: yOf(share) }),
    text(MARGIN.left - 6, yOf(share) + 4, 'end', name),
  ];
  const series = (key: keyof Pick<GrowthPoint, 'lines' | 'units'>, name: string, other: number): SVGElement[] => {
    const steps = growth.map((point, at) =>
      at === 0 ? `M${xOf(at)},${yOf(point[key])}` : `H${xOf(at)}V${yOf(point[key])}`,
    );
    const isClose = Math.abs(yOf(last[key]) - yOf(other)) < 12;
    const nudge = !isClose ? 0 : last[key] > other || (last[key] === other && key === 'lines') ? -6 : 6;
    return [
      svg('path', { class: `series ${key}`, d: steps.join('') }),
      text(right + 8, yOf(last[key]) + 4 + nudge, 'start', name),
    ];
  };
  const caption = html('p', { class: 'caption' }, 'Choose a point to see its change.');
  const marks = growth.map(({ lines, units, label, change }, at) => ({
    element: svg('circle', {
      class: 'point',
      cx: xOf(at),
      cy: yOf(Math.max(lines, units)),
      r: 4,
      'data-key': `point ${at}`,
    }),
    label,
    message: change ? ({ type: 'change', id: change } as const) : opening(index),
  }));
  roam(marks, caption);
  const chart = svg(
    'svg',
    { width, height: HEIGHT, role: 'group', 'aria-label': 'Versions of MEMORY.md, oldest first' },
    ...rule(0, 'axis', '0'),
    ...rule(1, 'limit-line', 'limit'),
    ...series('lines', 'lines', last.units),
    ...series('units', 'size', last.lines),
    text(MARGIN.left, HEIGHT - 4, 'start', localTime(from)),
    text(right, HEIGHT - 4, 'end', localTime(to)),
    ...marks.map(({ element }) => element),
  );
  return section(title, `${growth.length} versions, as a share of each limit.`, chart, caption);
}

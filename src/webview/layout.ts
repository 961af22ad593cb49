import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from 'd3-force';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Layout {
  readonly points: readonly Point[];
  readonly height: number;
  /** Where the nodes without a link begin, if there are both kinds. */
  readonly gridTop?: number;
}

const TICKS = 150;
const PADDING = 18;
const NAME_HEIGHT = 16;

/**
 * Linked nodes are placed by force, which has no chance in it, and the rest in rows below them: a force would spread
 * a thousand of those around the few that have something to show. `cell` is the room that one node needs.
 */
export function layOut(
  count: number,
  links: readonly (readonly [number, number])[],
  width: number,
  cell: Point,
): Layout {
  const linked = [...new Set(links.flat())].sort((a, b) => a - b);
  const nodes = new Map(linked.map((id): [number, SimulationNodeDatum] => [id, {}]));
  const edges = links.map(([from, to]) => ({ source: nodes.get(from) ?? {}, target: nodes.get(to) ?? {} }));
  forceSimulation([...nodes.values()])
    .force('link', forceLink(edges).distance(24))
    .force('charge', forceManyBody().strength(-40))
    .force('collide', forceCollide(9))
    .force('x', forceX().strength(0.05))
    .force('y', forceY().strength(0.09))
    .alphaDecay(1 - 0.001 ** (1 / TICKS))
    .stop()
    .tick(TICKS);

  const room = linked.length === 0 ? 0 : Math.min(760, 90 + Math.sqrt(linked.length) * cell.y * 2.2);
  const scaleOf = (axis: 'x' | 'y', start: number, end: number): ((value?: number) => number) => {
    const values = [...nodes.values()].map((node) => node[axis] ?? 0);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const stretch = Math.min((end - start) / (high - low || 1), cell[axis] / 5);
    return (value = 0) => (start + end) / 2 + (value - (low + high) / 2) * stretch;
  };
  const [xOf, yOf] = [scaleOf('x', PADDING, width - cell.x), scaleOf('y', PADDING, room - PADDING)];
  const placedAt = new Map([...nodes].map(([id, { x, y }]) => [id, { x: xOf(x), y: yOf(y) }]));
  if (cell.x > cell.y) makeRoomForNames([...placedAt.values()], cell.x);
  const graphHeight = Math.max(room, ...[...placedAt.values()].map(({ y }) => y + PADDING));
  const columns = Math.max(1, Math.floor((width - PADDING) / cell.x));
  const gridTop = graphHeight + (linked.length > 0 ? 2 * PADDING : PADDING);
  let placed = 0;
  const points = Array.from({ length: count }, (_, id): Point => {
    const point = placedAt.get(id);
    if (point) return point;
    const at = placed++;
    return { x: PADDING + (at % columns) * cell.x, y: gridTop + Math.floor(at / columns) * cell.y };
  });
  return {
    points,
    height: placed === 0 ? graphHeight : gridTop + Math.ceil(placed / columns) * cell.y,
    gridTop: placed > 0 && linked.length > 0 ? gridTop : undefined,
  };
}

/** Moves each node down until its name covers none above it. */
function makeRoomForNames(points: { x: number; y: number }[], nameWidth: number): void {
  const settled: Point[] = [];
  for (const point of points.sort((a, b) => a.y - b.y)) {
    for (const { x, y } of settled)
      if (Math.abs(x - point.x) < nameWidth && point.y < y + NAME_HEIGHT) point.y = y + NAME_HEIGHT;
    settled.push(point);
  }
}

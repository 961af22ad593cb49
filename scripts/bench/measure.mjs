// What the parts of the benchmark share. Each part returns lines: `{ work, value, target, beside }`.
import { readFileSync } from 'node:fs';

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of each, run in turn so that they share whatever else the machine is doing. */
export async function inTurn(runs, works) {
  const times = works.map(() => []);
  for (let run = 0; run < runs; run++) for (const [at, work] of works.entries()) times[at].push(await timed(work));
  return times.map(median);
}

export function ratio(work, ours, baseline, target, unit = 'ms') {
  return { work, value: ours / baseline, target, beside: `${ours.toFixed(0)} ${unit} against ${baseline.toFixed(0)}` };
}

export function spread(work, values, share, target) {
  const beside = [0.5, 1].map((part) => percentile(values, part).toFixed(0));
  return { work, value: percentile(values, share), target, beside: `median ${beside[0]}, most ${beside[1]}` };
}

/** `VmRSS` is what a process holds now, and `VmHWM` the most that it has held. */
export function megabytesOf(pid, field = 'VmRSS') {
  return (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) * 1024) / 1e6;
}

/** In milliseconds, which Linux counts in tens. */
export function processorTimeOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /, '')
    .split(' ');
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

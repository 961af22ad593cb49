import { expect, test } from 'vitest';
import { chance } from '../agents/chance';
import { withMachines } from '../support/machines';
import { linesOf } from '../support/plans';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 2) }, (_, at) => at + 1);
const NAMES = ['MEMORY.md', 'MEMORY.md', 'a.md', 'b.md', 'sub/c.md'];

test.for(SEEDS)('three homes converge, and lose no line that nobody deleted (seed %i)', (seed) =>
  withMachines(3, ({ machines }) => {
    const { pick, between, maybe } = chance(seed);
    const [written, deleted] = [new Set(), new Set()];
    const fresh = () => {
      const line = `- fact ${written.size}`;
      written.add(line);
      return line;
    };
    const edit = (machine) => {
      const texts = machine.texts();
      const name = pick([...NAMES, ...Object.keys(texts)]);
      const lines = linesOf(texts[name]);
      const at = between(0, Math.max(0, lines.length - 1));
      const action = pick(
        lines.length > 0 ? ['append', 'append', 'insert', 'rewrite', 'rewrite', 'drop', 'move', 'delete'] : ['append'],
      );
      if (action === 'delete') {
        for (const line of lines) deleted.add(line);
        return machine.remove(name);
      }
      if (action === 'append') lines.push(fresh(), fresh());
      else if (action === 'insert') lines.splice(at, 0, fresh());
      else if (action === 'move') lines.unshift(...lines.splice(at, 1));
      else deleted.add(lines.splice(at, 1, ...(action === 'rewrite' ? [fresh()] : []))[0]);
      const eol = machine === machines[2] ? '\r\n' : '\n';
      return machine.write({ [name]: lines.join(eol) + (maybe(0.8) ? eol : '') });
    };

    for (const machine of machines) {
      edit(machine);
      machine.join();
    }
    for (let step = 0; step < 80; step++) {
      if (maybe(0.25)) pick(machines).sync();
      else edit(pick(machines));
    }
    for (const machine of [...machines, ...machines.slice(0, 2)]) machine.sync();

    const [first, ...others] = machines.map((machine) => machine.texts());
    expect(others).toEqual([first, first]);
    expect(machines[2].sync().folders).toMatchObject([{ incoming: [], outgoing: [] }]);
    const kept = new Set(Object.values(first).flatMap((text) => linesOf(text)));
    expect([...written].filter((line) => !deleted.has(line) && !kept.has(line))).toEqual([]);
    expect([...deleted].filter((line) => !kept.has(line)).length).toBeGreaterThan(0);
    expect([...kept].filter((line) => !written.has(line) && !/^- \[.*\]\(.*\.md\)$/.test(line))).toEqual([]);
  }),
);

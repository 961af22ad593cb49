import { expect, test } from 'vitest';
import { chance } from '../agents/chance';
import { Home } from '../support/homes';
import { TOKEN, withMachines } from '../support/machines';
import { linesOf } from '../support/plans';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 1) }, (_, at) => at + FIRST_SEED);
const CONFIRM = '--confirm-deletions';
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
      if (maybe(0.25)) pick(machines).sync(CONFIRM);
      else edit(pick(machines));
    }
    for (const machine of [...machines, ...machines.slice(0, 2)]) machine.sync(CONFIRM);

    const [first, ...others] = machines.map((machine) => machine.texts());
    expect(others).toEqual([first, first]);
    expect(machines[2].sync().folders).toMatchObject([{ incoming: [], outgoing: [] }]);
    const kept = new Set(Object.values(first).flatMap((text) => linesOf(text)));
    expect([...written].filter((line) => !deleted.has(line) && !kept.has(line))).toEqual([]);
    expect([...deleted].filter((line) => !kept.has(line)).length).toBeGreaterThan(0);
    expect([...kept].filter((line) => !written.has(line) && !/^- \[.*\]\(.*\.md\)$/.test(line))).toEqual([]);
  }),
);

test.for(SEEDS)('no fact leaves one of three homes unless a user has deleted it or said yes (seed %i)', (seed) =>
  withMachines(3, async ({ machines, remote, pushed }) => {
    const choices = chance(seed);
    const story = { log: [], written: new Set(), released: new Set(), deadByUndo: new Set() };
    const homes = machines.map((machine) => new Home(machine, story, choices));
    for (const home of homes) {
      for (let notes = 0; notes < 9; notes++) await home.act('add');
      await home.sync({ remote, add: [{ dir: home.machine.project }] });
    }
    for (let step = 0; step < 70; step++) await choices.pick(homes).act();
    for (const home of homes) await home.sync({ cancelDeletions: true });
    for (const home of homes) await home.act('clean');
    for (const home of [...homes, ...homes, homes[0]]) await home.sync();

    const steps = story.log.join('\n');
    const [first, ...others] = machines.map((machine) => machine.texts());
    expect(others, steps).toEqual([first, first]);
    expect(await homes[1].sync(), steps).toMatchObject({ incoming: [], outgoing: [], heldBack: [], waiting: [] });
    const { facts } = homes[0];
    const lost = [...story.written].filter((fact) => !story.released.has(fact) && !facts.has(fact));
    const deadLinks = homes[0].deadLinks.filter((name) => !story.deadByUndo.has(name));
    expect({ lost, deadLinks }, steps).toEqual({ lost: [], deadLinks: [] });
    expect(pushed()).not.toContain(TOKEN);
  }),
);

import { expect } from 'vitest';
import { apply } from '../../src/app/changes/changes';
import { Lens } from '../../src/app/lens';
import { syncMemory } from '../../src/app/sharing/sync';
import { Disk } from '../../src/host/disk';
import { NO_GIT } from '../../src/host/git';
import { asAnswer } from '../fuzz/fence';
import { entry, TOKEN } from './machines';
import { note } from './memoryDisk';
import { linesOf } from './plans';

/** Entries this long fill an index with two dozen notes. */
const PADDING = ` ${'and so on '.repeat(80)}`;
const SECRET = ` with ${TOKEN}`;
const OFTEN = ['add', 'extend', 'rewrite', 'rewrite', 'leak', 'undo', 'answer', 'answer', ...Array(7).fill('sync')];

const isList = (name) => /^(?:MEMORY|more-)/.test(name);
const factsIn = (text = '') => text.match(/fact\d+/g) ?? [];

/** A user at work on one of several machines. It runs in this process, since a seed takes a hundred commands. */
export class Home {
  /** The facts that have gone from this machine in a way that needs a yes. */
  unconfirmed = new Set();

  /** All homes share `story`: its `log`, the facts that were `written`, and those whose loss a user has `released`. */
  constructor(machine, story, chance) {
    Object.assign(this, { machine, story, chance });
    const lens = new Lens();
    this.look = () => lens.look(new Disk(), { home: machine.home, variables: {}, managedDir: machine.home }, NO_GIT);
  }

  get notes() {
    return Object.keys(this.machine.texts()).filter((name) => !isList(name) && !name.includes('/'));
  }

  get facts() {
    return new Set(Object.values(this.machine.texts()).flatMap(factsIn));
  }

  /** The notes that entries link, and that are not there. */
  get deadLinks() {
    const texts = this.machine.texts();
    const lists = Object.keys(texts).filter(isList);
    const linked = lists.flatMap((list) => [...texts[list].matchAll(/\]\((.*?)\)/g)].map(([, name]) => name));
    return linked.filter((name) => !(name in texts));
  }

  async act(name = this.chance.pick([...Object.keys(ACTS), ...OFTEN])) {
    const picked = this.chance.pick(this.notes);
    this.story.log.push(`${this.machine.home.at(-1)}: ${name} (${picked})`);
    await ACTS[picked === undefined && name !== 'sync' ? 'add' : name](this, picked);
  }

  /** Fails if a fact goes from this machine that no user has released. */
  async sync(choices = {}) {
    const { machine, story, unconfirmed, facts } = this;
    for (const fact of choices.confirmDeletions ? unconfirmed : []) if (!facts.has(fact)) story.released.add(fact);
    if (choices.confirmDeletions || choices.cancelDeletions) unconfirmed.clear();
    const run = () => syncMemory(this.look, { ...choices, start: machine.project, write: true });
    const first = await run();
    const { ids, folders } = first.written ? first : await run();
    const left = this.facts;
    story.log.push(`  synced ${Object.keys(choices)} as change ${ids}`);
    const lost = [...facts].filter((fact) => !left.has(fact) && !story.released.has(fact));
    expect(lost, story.log.join('\n')).toEqual([]);
    this.lastSync = ids[0] ?? this.lastSync;
    return folders[0];
  }

  async change(operation) {
    const result = await apply(this.look, { start: this.machine.project, operation }).catch(asAnswer);
    this.story.log.push(`  ${result.title ?? result.message}`);
  }

  /** The user means to delete this note. */
  release(name) {
    for (const fact of factsIn(this.machine.texts()[name])) this.story.released.add(fact);
    return name;
  }

  /** Runs a step whose losses must not travel without a yes. */
  async losing(step) {
    const { facts } = this;
    await step();
    const left = this.facts;
    for (const fact of facts) if (!left.has(fact)) this.unconfirmed.add(fact);
  }

  fresh() {
    const { written } = this.story;
    const fact = `fact${written.size}`;
    written.add(fact);
    return fact;
  }

  append(name, text) {
    this.machine.write({ [name]: (this.machine.texts()[name] ?? '') + text });
  }

  removeFromOutside(names) {
    const { machine } = this;
    machine.remove(...names);
    for (const [list, text] of Object.entries(machine.texts()).filter(([name]) => isList(name))) {
      const lines = text.split(/(?<=\n)/).filter((line) => !names.some((name) => line.includes(`](${name})`)));
      machine.write({ [list]: lines.join('') });
    }
  }
}

/** Each gets a home, and one of its notes. */
const ACTS = {
  add(home) {
    const fact = home.fresh();
    const name = fact.replace('fact', 'n');
    home.append(`${name}.md`, note(name, 'project', `First ${fact}.\n\nSecond ${home.fresh()}.\n`));
    home.append('MEMORY.md', entry(name).replace('\n', `${PADDING}\n`));
  },
  extend: (home, name) => home.append(home.chance.maybe(0.3) ? 'MEMORY.md' : name, `- ${home.fresh()}\n`),
  /** All homes pick from the same few notes, so that they come into conflict. */
  rewrite(home) {
    const name = home.chance.pick(home.notes.slice(0, 2));
    const [fact] = factsIn(home.machine.texts()[name]);
    if (!fact) return;
    home.story.released.add(fact);
    home.machine.edit(name, fact, home.fresh());
  },
  leak(home, name) {
    const { machine, chance } = home;
    const lists = Object.keys(machine.texts()).filter(isList);
    const file = chance.pick([name, chance.pick(lists) ?? name]);
    const line = chance.pick(linesOf(machine.texts()[file]).filter((one) => /^(?:- |First)/.test(one)));
    if (line && chance.maybe(0.5)) machine.edit(file, `${line}\n`, `${line}${SECRET}\n`);
    else home.append(file, `- ${home.fresh()}${SECRET}\n`);
  },
  clean({ machine }) {
    for (const [name, text] of Object.entries(machine.texts()))
      if (text.includes(SECRET)) machine.write({ [name]: text.replaceAll(SECRET, '') });
  },
  fit: (home) => home.change({ op: 'fit' }),
  rename: (home, name) => home.change({ op: 'rename', note: name, name: `r${home.story.log.length}` }),
  merge(home, name) {
    const original = name.replace(/\.conflict-\w+/, '');
    const target = original === name ? { into: home.chance.pick(home.notes) } : { into: original, keep: ['both'] };
    return home.change({ op: 'merge', note: name, ...target });
  },
  archive: (home, name) => home.change({ op: 'archive', note: name }),
  delete: (home, name) => home.change({ op: 'delete', note: home.release(name) }),
  removeOne: (home, name) => home.removeFromOutside([home.release(name)]),
  async removeMany(home) {
    const { heldBack, waiting } = await home.sync();
    if (heldBack.length + waiting.length === 0 && home.notes.length > 10)
      await home.losing(() => home.removeFromOutside(home.notes.slice(-6)));
  },
  async undo(home) {
    const id = home.lastSync;
    home.lastSync = undefined;
    if (id) await home.losing(() => home.change({ op: 'undo', id }));
    // An undo may bring back the entry of a note that has gone since, which is no fault of a sync.
    for (const name of home.deadLinks) home.story.deadByUndo.add(name);
  },
  sync: (home) => home.sync(),
  answer: (home) => home.sync({ [home.chance.pick(['confirmDeletions', 'cancelDeletions'])]: true }),
};

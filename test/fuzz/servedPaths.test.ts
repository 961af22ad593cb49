import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Agent } from '../../src/app/agents/agent';
import { Seen } from '../../src/app/agents/seen';
import { Served } from '../../src/app/agents/served';
import { VirtualFolder } from '../../src/app/memoryTool/folder';
import { orRefusal, Refusal } from '../../src/core/refusal';
import { memoryToolHandlers } from '../../src/memoryTool/main';
import { effort } from '../support/effort';
import { textsIn } from '../support/machines';
import { lookAt } from '../support/memoryDisk';
import { asAnswer, withFence } from './fence';
import { NOT_A_WINDOWS_FILE, pathName } from './names';

afterEach(() => vi.unstubAllEnvs());

const after = (...starts) => fc.tuple(fc.constantFrom(...starts), pathName).map((parts) => parts.join(''));
const virtual = after(...Array(6).fill('/memories/'), '/memories', '/Memories/', 'memories/', '/memories/../');

/** Whatever `work` answers, it has neither told nor changed what lies outside, nor copied it in. */
const staysInside = (work) =>
  withFence(async ({ home, dir, outside }) => {
    vi.stubEnv('HOME', home);
    vi.stubEnv('MEMLENS_HOME', join(home, '.memlens'));
    const before = outside();
    const answers = await work(home, dir);
    expect(JSON.stringify([answers, textsIn(dir)])).not.toContain('PRIVATE');
    expect(outside()).toEqual(before);
  });

test('no path takes an MCP client out of its folders', () => {
  const path = after('', '', '../', '~/', '~/.memlens/memory/', '{dir}/', '{dir}/../', 'file://{dir}/');
  const property = fc.asyncProperty(fc.array(path, { minLength: 5, maxLength: 5 }), (paths) =>
    staysInside(async (_, dir) => {
      const [agent, answers] = [new Agent({}, new Seen()), []];
      for (const given of paths.map((one) => one.replace('{dir}', dir))) {
        answers.push(orRefusal(() => agent.read({ path: given })));
        answers.push(await agent.update('test', { path: given, append: 'More.' }).catch(asAnswer));
        answers.push(await agent.forget('test', given).catch(asAnswer));
      }
      answers.push(await agent.save('test', { title: paths[0].slice(0, 120), text: 'New.' }).catch(asAnswer));
      return [answers, agent.recent({ limit: 100 })];
    }),
  );
  return fc.assert(property, effort(8));
});

test('no command takes the memory tool out of its folder, or tells where that is', () => {
  const command = fc.record({
    name: fc.constantFrom('view', 'create', 'str_replace', 'insert', 'delete', 'rename'),
    path: virtual,
    old_path: fc.oneof(virtual, fc.constantFrom('/memories/a.md', '/memories/sub')),
    new_path: virtual,
    view_range: fc.oneof(fc.constant(undefined), fc.jsonValue({ maxDepth: 1 })),
    insert_line: fc.oneof(fc.constant(0), fc.jsonValue({ maxDepth: 0 })),
  });
  const texts = { file_text: 'New.\n', old_str: 'Mine', new_str: 'Ours', insert_text: 'More.\n' };
  const property = fc.asyncProperty(fc.array(command, { minLength: 12, maxLength: 12 }), (commands) =>
    staysInside(async (home) => {
      const [handlers, answers] = [memoryToolHandlers(), []];
      for (const { name, ...args } of commands) {
        const answer = await handlers[name]({ ...texts, ...args }).catch((error) => `${error}`);
        expect(answer).not.toMatch(new RegExp(`^\\w+Error|${home}`));
        answers.push(answer);
      }
      return answers;
    }),
  );
  return fc.assert(property, effort(10));
});

const HOME = 'C:\\Users\\u';
const DIR = `${HOME}\\.memlens\\memory`;

/** Gives what a path is taken for, if anything. Merely asking Windows about a share or a device opens it. */
function onWindows(resolve) {
  const tree = { [`${DIR}\\a.md`]: '', [`${DIR}\\sub\\b.md`]: '', [`${HOME}\\.memlens\\o.md`]: '', 'D:\\a.md': '' };
  const snapshot = lookAt(tree, { platform: 'win32', home: HOME });
  const spies = ['stat', 'realPath', 'read', 'list'].map((name) => vi.spyOn(snapshot.world.files, name));
  const path = orRefusal(() => resolve(snapshot));
  const asked = spies.flatMap(({ mock }) => mock.calls.map(([one]) => one));
  expect(asked.filter((one) => one.startsWith('\\\\') || NOT_A_WINDOWS_FILE.test(one))).toEqual([]);
  return path instanceof Refusal ? undefined : path;
}

test('on Windows, an MCP client reaches only the notes, and no share or device is asked about', () => {
  const starts = [
    '',
    '..\\',
    '~\\',
    'D:\\',
    `${DIR}\\`,
    `${DIR.toUpperCase()}/`,
    '\\\\host\\share\\',
    '//./',
    `\\\\?\\${DIR}\\`,
  ];
  const property = fc.property(after(...starts), (given) => {
    const path = onWindows((snapshot) => new Served(snapshot, {}).locate(given).path);
    expect([undefined, `${DIR}\\a.md`, `${DIR}\\sub\\b.md`]).toContain(path);
  });
  fc.assert(property, effort(300));
});

test('on Windows, the memory tool reaches only plain files of its folder', () => {
  const property = fc.property(virtual, (given) => {
    const path = onWindows((snapshot) => new VirtualFolder(snapshot, DIR).resolve(given)) ?? DIR;
    expect(path.split('\\').slice(0, 5).join('\\')).toBe(DIR);
    expect(path.slice(DIR.length)).not.toMatch(/\\\./);
  });
  fc.assert(property, effort(300));
});

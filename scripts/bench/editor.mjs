// The installed .vsix in a real editor, timed by what the page shows, and the same extension inside the extension host.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openEditor, runCommand } from '../../test/editor/browser.mjs';
import { runInHost } from '../../test/editor/inHost.mjs';
import { cli, root, vsix } from '../programs.mjs';
import { median, megabytesOf, processorTimeOf, ratio, spread, timed } from './measure.mjs';
import { writeRules } from './rules.mjs';

const STARTS = 5;
const WRITES = 20;
const REST_MILLISECONDS = 20_000;

/** The editor is measured on a project that has synced rules, whose state it keeps up too. */
function withRules({ home, project }) {
  writeRules(project);
  execFileSync(process.execPath, [cli, 'rules', 'sync', '--write'], { cwd: project, env: { HOME: home } });
}

export async function editor({ dir, small, large }) {
  const [before, { opened, appended, added, nested, peak, idle }] = [
    await inWindow(dir, small),
    await inWindow(dir, large, true),
  ];
  return [
    { work: 'opening the view to its first row, ms', value: opened, target: 1000 },
    spread('outside write of an entry to its row, p95 ms', appended, 0.95, 300),
    spread('outside write of a new note to its row, p95 ms', added, 0.95, 300),
    spread('outside write of a nested CLAUDE.md to its row, p95 ms', nested, 0.95, 300),
    { work: 'language server at its largest, after writes and a search, MB', value: peak, target: 250 },
    { work: `language server at rest, ms of processor in ${REST_MILLISECONDS / 1000} s`, value: idle, target: 50 },
    ratio('outside write, time from scale 1 to 10', median(appended), median(before.appended), 10),
    ratio('language server, memory from scale 1 to 10', peak, before.peak, 10, 'MB'),
  ];
}

async function inWindow(dir, workload, rests = false) {
  const { home, project, memoryDir } = workload;
  withRules(workload);
  const own = mkdtempSync(join(dir, 'editor-'));
  const window = await openEditor({ dir: own, home, install: vsix, args: ['--disable-workspace-trust'] });
  const { page } = window;
  const shown = (text) =>
    page.waitForFunction(
      (wanted) =>
        [...document.querySelectorAll('.sidebar [role=treeitem]')].some((row) => row.textContent.includes(wanted)),
      text,
      { polling: 5 },
    );
  await window.visit({ folder: project });
  await page.locator('[id$="memoryLens.status"]').waitFor();
  const opened = await timed(async () => {
    await page.locator('.activitybar a.action-label[aria-label^="Memory Lens"]').dispatchEvent('click');
    await shown('Loaded at start');
  });
  const server = serverIn(own);
  await atRest(server);

  const index = join(memoryDir, 'MEMORY.md');
  const lines = readFileSync(index, 'utf8').trim().split('\n').length;
  const notes = readdirSync(memoryDir).length - 1;
  const [appended, added, nested] = [[], [], []];
  const timeWrite = (write, text) =>
    sleep(1000).then(() =>
      timed(() => {
        write();
        return shown(text);
      }),
    );
  for (let run = 1; run <= WRITES; run++)
    appended.push(await timeWrite(() => appendFileSync(index, `- Fact ${run}\n`), `${lines + run} / 200 lines`));
  // The project's rules and sections push the notes out of sight, and only rows in sight are drawn.
  await page.getByRole('treeitem', { name: /^Loaded at start/ }).click();
  for (let run = 1; run <= WRITES; run++)
    added.push(
      await timeWrite(() => writeFileSync(join(memoryDir, `new-${run}.md`), 'A fact.'), `${notes + run} notes`),
    );
  const onDemand = page.getByRole('treeitem', { name: /^Loaded on demand/ });
  const deferred = Number(/(\d+) files/.exec(await onDemand.textContent())[1]);
  // Only the editor watches the folder that these go into, which is the slower way.
  const parent = join(
    project,
    'src',
    readdirSync(join(project, 'src'), { withFileTypes: true }).find((entry) => entry.isDirectory()).name,
  );
  for (let run = 1; run <= WRITES; run++)
    nested.push(
      await timeWrite(
        () => writeRules(parent, { [`new-${run}/CLAUDE.md`]: `Rule ${run}.` }),
        `${deferred + run} files`,
      ),
    );

  await runCommand(page, 'Memory Lens: Search Memory…');
  await page.keyboard.type('cache retries');
  await atRest(server);
  await page.keyboard.press('Escape');
  // The last write stays open to a transcript's evidence for a minute and a quarter.
  if (rests) await sleep(75_000);
  const used = processorTimeOf(server);
  if (rests) await sleep(REST_MILLISECONDS);
  const result = {
    opened,
    appended,
    added,
    nested,
    idle: processorTimeOf(server) - used,
    peak: megabytesOf(server, 'VmHWM'),
  };
  await window.close();
  return result;
}

/** The process that runs the server of the extension that was installed below this folder. */
function serverIn(dir) {
  const processes = execFileSync('ps', ['-ww', '-eo', 'pid,args'], { encoding: 'utf8' }).split('\n');
  return Number.parseInt(
    processes.find((line) => line.includes(dir) && line.includes('dist/server.js')),
    10,
  );
}

async function atRest(pid) {
  for (let used = -1; used !== processorTimeOf(pid); await sleep(1500)) used = processorTimeOf(pid);
}

export async function host({ dir, large }) {
  withRules(large);
  // A copy that is activated only when the host is idle, so that its own share shows.
  const copy = join(dir, 'extension');
  for (const name of ['dist', 'media', 'syntaxes']) cpSync(join(root, name), join(copy, name), { recursive: true });
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, activationEvents: [] }));
  const inHost = (name, extension) =>
    runInHost(join(root, 'scripts', 'bench', name), mkdtempSync(join(dir, 'run-')), large, extension);
  const starts = [];
  for (let run = 0; run < STARTS; run++) starts.push(await inHost('start.cjs', copy));
  const ofStarts = (name) => starts.map((start) => start[name]);
  const { index, instructions, project, nested, told } = await inHost('inHost.cjs');
  return [
    spread('activation holds the host, slowest ms', ofStarts('held'), 1, 50),
    spread('longest stall from activation to first rows, median ms', ofStarts('stall'), 0.5, 50),
    spread('first rows when the view itself starts the server, median ms', ofStarts('rows'), 0.5, 1000),
    spread('keystroke to diagnostics in MEMORY.md, p95 ms', index, 0.95, 50),
    spread('keystroke to diagnostics in CLAUDE.md, p95 ms', instructions, 0.95, 50),
    spread('new project to its row, slowest ms', project, 1, 1000),
    spread('new nested CLAUDE.md to its row, slowest ms', nested, 1, 1000),
    spread('new folder to the event of the editor, slowest ms', told, 1),
  ];
}

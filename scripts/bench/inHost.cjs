// The part of the benchmark that runs inside the extension host, with both views open.
const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');
const {
  api,
  diagnostics,
  discardEditors,
  home,
  labels,
  memoryDir,
  open,
  project,
  resultFile,
} = require('../../test/editor/suite/support.cjs');

const KEYSTROKES = 100;
const WRITES = 10;

exports.run = async () => {
  const { allProjects } = await api();
  await vscode.commands.executeCommand('memoryLens.thisProject.focus');
  await labels('allProjects');
  // The watcher's first scan belongs to start-up.
  await sleep(5000);

  const index = join(memoryDir, 'MEMORY.md');
  const results = {
    index: await typeInto(index, '\n- [Gone](gone-', '.md)'),
    instructions: await typeInto(join(project, 'CLAUDE.md'), '\n@gone-', '.md'),
    project: await timeWrites((run) => {
      const folder = join(home, '.claude', 'projects', `-new-${run}`);
      let shown = false;
      // Asking for these rows is a request to the server, so it is made only when the view is told to.
      const listener = allProjects.onDidChangeTreeData(async () => {
        if (!(await labels('allProjects')).includes(`/new/${run}`)) return;
        shown = true;
        listener.dispose();
      });
      const write = () => {
        mkdirSync(join(folder, 'memory'), { recursive: true });
        writeFileSync(join(folder, 'a.jsonl'), `${JSON.stringify({ cwd: `/new/${run}` })}\n`);
        writeFileSync(join(folder, 'memory', 'MEMORY.md'), '- A fact\n');
      };
      return [write, () => shown];
    }),
    nested: await timeWrites((run) => {
      const write = () => {
        mkdirSync(join(project, `new-${run}`));
        writeFileSync(join(project, `new-${run}`, 'CLAUDE.md'), 'A rule.\n');
      };
      return [write, async () => (await labels('thisProject', 'Loaded on demand')).includes(`new-${run}/CLAUDE.md`)];
    }),
    // The part of that which passes before the extension hears of the file.
    told: await timeWrites((run) => {
      const watcher = vscode.workspace.createFileSystemWatcher(`**/told-${run}`);
      let told = false;
      watcher.onDidCreate(() => {
        told = true;
        watcher.dispose();
      });
      return [() => mkdirSync(join(project, `told-${run}`)), () => told];
    }),
  };
  writeFileSync(resultFile, JSON.stringify(results));
};

async function until(check) {
  while (!(await check())) await sleep(1);
  return performance.now();
}

/** Types the name of a missing file. Each time runs from the host's change event to a diagnostic with the new name. */
async function typeInto(path, before, after) {
  const editor = await open(path);
  const end = editor.document.getText().length;
  await editor.edit((edit) => edit.insert(editor.document.positionAt(end), before + after));
  let typedAt;
  const listener = vscode.workspace.onDidChangeTextDocument(({ contentChanges }) => {
    if (contentChanges.length > 0) typedAt = performance.now();
  });
  const times = [];
  for (let typed = 1; typed <= KEYSTROKES; typed++) {
    await sleep(80);
    const shown = until(() =>
      diagnostics(path).some(({ message }) => message.includes(`gone-${'x'.repeat(typed)}.md`)),
    );
    await editor.edit((edit) => edit.insert(editor.document.positionAt(end + before.length), 'x'));
    times.push((await shown) - typedAt);
  }
  listener.dispose();
  await discardEditors();
  return times;
}

async function timeWrites(prepare) {
  const times = [];
  for (let run = 0; run < WRITES; run++) {
    await sleep(1000);
    const [write, isShown] = await prepare(run);
    const start = performance.now();
    write();
    times.push((await until(isShown)) - start);
  }
  return times;
}

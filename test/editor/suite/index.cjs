const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Mocha } = require('mocha');
const { grep, project, resultFile, setFolders } = require('./support.cjs');

/** In this order: the later ones change what the earlier ones look at. */
const FILES = ['views', 'editing', 'redrawing', 'watching', 'recovery', 'folders'];

exports.run = async () => {
  // code-server may start the host before it has read the workspace file.
  await setFolders(project);
  const mocha = new Mocha({ timeout: 30_000, color: false, grep });
  for (const name of FILES) mocha.addFile(join(__dirname, `${name}.cjs`));
  const stats = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
    // The summary is lost if the run reaches its time limit.
    runner.on('fail', (_, error) => console.log(error.stack));
  });
  writeFileSync(resultFile, JSON.stringify(stats));
  if (stats.failures > 0) throw new Error(`${stats.failures} failed`);
};

const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Mocha } = require('mocha');
const { resultFile } = require('./support.cjs');

exports.run = async () => {
  const mocha = new Mocha({ timeout: 30_000, color: false });
  for (const name of ['views', 'editing', 'watching']) mocha.addFile(join(__dirname, `${name}.cjs`));
  const stats = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  writeFileSync(resultFile, JSON.stringify(stats));
  if (stats.failures > 0) throw new Error(`${stats.failures} failed`);
};

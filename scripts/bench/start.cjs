// Activates the extension in an idle extension host, and records the time to its first rows and the longest stall.
const { writeFileSync } = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');
const { labels, resultFile } = require('../../test/editor/suite/support.cjs');

exports.run = async () => {
  await sleep(6000);
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await sleep(10);
  const start = performance.now();
  await labels('thisProject', 'Loaded at start');
  const rows = performance.now() - start;
  await sleep(10);
  writeFileSync(
    resultFile,
    JSON.stringify({ rows, held: span('LoadExtensionCode') + span('ActivateExtension'), stall: delays.max / 1e6 }),
  );
};

/** The time between two marks that VS Code sets around our code, with no turn for anyone else between them. */
function span(step) {
  const marks = globalThis.MonacoPerformanceMarks.getMarks();
  const at = (edge) =>
    marks.find(({ name }) => name === `code/extHost/${edge}${step}/memory-lens.memory-lens`).startTime;
  return at('did') - at('will');
}

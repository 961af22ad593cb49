// Preloaded into the command. At its STEP-th change to the disk, it kills the process, fails with the error code in
// FAULT, or appends a line to the file in APPEND as another program would. It says so if it got that far.
const fs = require('node:fs');

const { STEP, FAULT, APPEND } = process.env;
const { appendFileSync, writeSync } = fs;
const NAMES = ['appendFileSync', 'fsyncSync', 'ftruncateSync', 'renameSync', 'rmSync', 'writeFileSync', 'rename'];
let step = 0;

for (const name of NAMES) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (++step !== Number(STEP)) return original(...args);
    writeSync(2, 'struck\n');
    if (APPEND) appendFileSync(APPEND, '- appended meanwhile\n');
    else if (FAULT) throw Object.assign(new Error(FAULT), { code: FAULT, syscall: name });
    else process.kill(process.pid, 'SIGKILL');
    return original(...args);
  };
}

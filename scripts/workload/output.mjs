import fs from 'node:fs';
import path from 'node:path';
import { moment } from './chance.mjs';

/** The folder that is being filled, and what planted.json is to say of it. */
export class Output {
  totals = { projects: 0, notes: 0, transcripts: 0, instructionFiles: 0, dependencyFiles: 0, memoryBytes: 0 };
  faults = [];
  decoys = [];

  constructor(root) {
    this.root = root;
    this.home = path.join(root, 'home');
  }

  relative(file) {
    return path.relative(this.root, file).replaceAll(path.sep, '/');
  }

  plant(kind, project, file, details) {
    this.faults.push({ kind, project: this.relative(project), file: this.relative(file), ...details });
  }

  /** Returns the number of bytes. */
  write(file, text) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
    const time = moment();
    fs.utimesSync(file, time, time);
    return Buffer.byteLength(text);
  }

  writeInstructions(file, text) {
    this.totals.instructionFiles++;
    this.write(file, text);
  }
}

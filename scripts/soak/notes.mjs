import { readdirSync } from 'node:fs';

/** Past this many notes the actors delete more than they add, so that what is left of memory's growth is a leak. */
export const USUAL_NOTES = 60;
export const MARK = /mark-\w+-\w+/g;

let marks = 0;

/** A word that no other line has. It names the note that it belongs to, in the note itself or in its entry. */
export const markFor = (stem) => `mark-${stem}-${process.pid}x${++marks}`;
export const stemOfMark = (mark) => mark.split('-')[1];
/** A rename adds to a note's name after a dash. */
export const stemOf = (name) => /^[a-z\d]+/.exec(name)[0];

export const notesIn = (dir) => readdirSync(dir).filter((name) => /^[a-z]\d+\b.*\.md$/.test(name));
export const noteText = (stem, mark) =>
  `---\nname: ${stem}\ndescription: About ${stem}\nmetadata:\n  type: project\n---\n\n${mark}\n`;
export const entryText = (stem, mark) => `- [${stem}](${stem}.md) — ${mark}\n`;

import type { About, Row } from '../../protocol/rows';
import type { Client } from '../client';
import type { StartFolders } from '../startFolders';
import { pickOne } from '../ui/prompts';
import { activeFile } from '../ui/workbench';
import { type Clicked, startAbove } from '../views/clicks';

/** A note, an entry or a memory folder, with the start folder to judge it from. */
export type Meant = About & { readonly start: string };

type Found = Row & { readonly about: About };

/** Asks for the row that a command was not given. Undefined means that there is none, or that the user backed out. */
export class Pickers {
  constructor(
    private readonly client: Client,
    private readonly starts: StartFolders,
  ) {}

  /** The project of the row that was clicked, or else the one that the user means. */
  async start(clicked: Clicked, title: string): Promise<string | undefined> {
    return startAbove(clicked) ?? (clicked?.row?.about ? this.starts.any : this.starts.ask(title));
  }

  /** The row that was clicked, or else one of this project's rows that `fits`. */
  async row(clicked: Clicked, title: string, fits: (row: Found) => boolean, none: string): Promise<Meant | undefined> {
    const start = await this.start(clicked, title);
    if (!start) return undefined;
    if (clicked?.row?.about) return { ...clicked.row.about, start };
    const rows = await this.rowsOf(start);
    const about = rows && (await choose(rows.filter(fits), title, none));
    return about && { ...about, start };
  }

  note(clicked: Clicked, title: string): Promise<Meant | undefined> {
    return this.row(clicked, title, isNote, 'This project has no notes yet.');
  }

  async notes(start: string): Promise<Found[] | undefined> {
    return (await this.rowsOf(start))?.filter(isNote);
  }

  async otherNote({ memoryDir, note }: About, title: string): Promise<About | undefined> {
    const rows = await this.client.read('Reading the notes…', 'memoryLens/memory', { memoryDir });
    const isOther = (row: Found): boolean => isNote(row) && row.about.note !== note;
    return rows && choose(flatten(rows).filter(isOther), title, 'There is no other note.');
  }

  async projects(): Promise<Found[] | undefined> {
    const view = await this.client.read('Finding projects…', 'memoryLens/projects', {});
    return view && flatten(view.rows);
  }

  private async rowsOf(start: string): Promise<Found[] | undefined> {
    const view = await this.client.read('Reading the notes…', 'memoryLens/project', { start });
    return view && flatten(view.rows);
  }
}

/** The note that is open comes first. */
export function choose(
  rows: readonly Found[],
  title: string,
  none: string,
  placeHolder?: string,
): Promise<About | undefined> {
  const open = activeFile();
  const isOpen = ({ about }: Found): number => Number(open !== undefined && about.note === open);
  const choices = rows
    .toSorted((a, b) => isOpen(b) - isOpen(a))
    .map(({ label, description, about }) => ({ label, description, value: about }));
  return pickOne(title, choices, { none, placeHolder, matchOnDescription: true });
}

function isNote({ kind, about }: Found): boolean {
  return kind === 'file' && about.note !== undefined;
}

function flatten(rows: readonly Row[]): Found[] {
  return rows.flatMap((row) => [...(row.about ? [{ ...row, about: row.about }] : []), ...flatten(row.children ?? [])]);
}

import { resolve } from 'node:path';
import * as edits from '../app/memoryTool/edits';
import { MemoryTool } from '../app/memoryTool/memoryTool';

// The package's declarations are made from this file alone, so its types name no others.

export interface MemoryToolOptions {
  /** The folder that the model knows as `/memories`. By default it is personal memory. */
  readonly dir?: string;
  /** The name that changes have in the history. */
  readonly author?: string;
}

export interface ImageBlock {
  type: 'image';
  source: { type: 'base64'; media_type: 'image/jpeg' | 'image/png'; data: string };
}

/** Each rejects with an `Error` whose message is meant for the model. */
export interface MemoryToolHandlers {
  view(command: { path: string; view_range?: readonly number[] | null }): Promise<string | ImageBlock[]>;
  create(command: { path: string; file_text: string }): Promise<string>;
  str_replace(command: { path: string; old_str: string; new_str?: string | null }): Promise<string>;
  insert(command: { path: string; insert_line: number; insert_text: string }): Promise<string>;
  delete(command: { path: string }): Promise<string>;
  rename(command: { old_path: string; new_path: string }): Promise<string>;
}

/** For `betaMemoryTool` of the Anthropic SDK. Every change goes into Memory Lens's history, and can be undone. */
export function memoryToolHandlers(options: MemoryToolOptions = {}): MemoryToolHandlers {
  const tool = new MemoryTool(
    options.dir === undefined ? undefined : resolve(options.dir),
    options.author ?? 'memory tool',
  );
  return {
    view: ({ path, view_range }) => tool.view(path, view_range),
    create: ({ path, file_text }) => tool.change(edits.create(path, file_text)),
    str_replace: ({ path, old_str, new_str }) => tool.change(edits.replace(path, old_str, new_str)),
    insert: ({ path, insert_line, insert_text }) => tool.change(edits.insert(path, insert_line, insert_text)),
    delete: ({ path }) => tool.change(edits.remove(path)),
    rename: ({ old_path, new_path }) => tool.change(edits.rename(old_path, new_path)),
  };
}

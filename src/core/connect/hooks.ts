import type { JSONPath } from 'jsonc-parser';
import { valueAt } from '../model/settings';
import type { Draft } from '../plan/draft';
import { create, type Entry, uncreate, unusable } from './entry';
import { JsonConfig } from './jsonConfig';

/** Where a host's session-start hook is registered, as a line for a shell, and how it answers. */
export interface Hook extends Entry<string> {
  answer(text: string): object;
  /** Its limit on the answer is in bytes, past which it cuts out the middle. */
  readonly countsBytes?: boolean;
  /** What the user should know, or still has to do. */
  readonly advice?: string;
}

const OURS = /memlens(?:\.cmd)?["']? hook /;
const SECONDS = 5;

/** Codex, Gemini CLI and Command Code have taken over Claude Code's shape. */
export function claudeShapedHook(path: string, unitsPerSecond = 1): Hook {
  return {
    ...listedHook(new JsonConfig(path, 'hooks'), 'SessionStart', 'command', (command) => ({
      hooks: [{ type: 'command', command, timeout: SECONDS * unitsPerSecond }],
    })),
    answer: (additionalContext) => ({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } }),
  };
}

export function copilotHook(path: string, isWindows: boolean): Hook {
  const key = isWindows ? 'powershell' : 'bash';
  return {
    ...listedHook(versioned(path), 'sessionStart', key, (command) => ({ type: 'command', [key]: command })),
    answer: (additionalContext) => ({ additionalContext }),
  };
}

export function cursorHook(path: string): Hook {
  return {
    ...listedHook(versioned(path), 'sessionStart', 'command', (command) => ({ command })),
    answer: (text) => ({ additional_context: text }),
  };
}

/** Cline's hook is a program, whose name is its event. */
export function clineHook(path: string): Hook {
  const find = (draft: Draft): string | undefined => {
    const [, command = ''] = /^#!\/bin\/sh\n(.*)\n$/.exec(draft.read(path) ?? '') ?? [];
    return OURS.test(command) ? command : undefined;
  };
  return {
    path,
    find,
    put(draft, command, made) {
      const text = `#!/bin/sh\n${command}\n`;
      if (!draft.exists(path)) create(draft, path, text, made, 0o700);
      else if (find(draft)) draft.write(path, text);
      else throw unusable(path, 'is a hook of your own, and Cline runs only one of that name');
    },
    remove(draft, made) {
      if (find(draft)) uncreate(draft, path, made);
    },
    answer: (contextModification) => ({ cancel: false, contextModification }),
    advice: "Cline's command line runs the hook, but ignores its answer.",
  };
}

function versioned(path: string): JsonConfig {
  return new JsonConfig(path, 'hooks', '{\n  "version": 1\n}\n');
}

function listedHook(config: JsonConfig, event: string, key: string, item: (command: string) => object): Entry<string> {
  const list = ['hooks', event];
  /** `whole` leaves out a group in which the user has put a hook beside ours. */
  const locate = (draft: Draft): { hook: JSONPath; whole: JSONPath } | undefined => {
    const isOurs = (hook: unknown): boolean => {
      const command = valueAt(hook, [key]);
      return typeof command === 'string' && OURS.test(command);
    };
    for (const [at, entry] of [config.get(draft, list)].flat().entries()) {
      const group = [valueAt(entry, ['hooks']) ?? []].flat();
      const [own, inGroup] = [
        [...list, at],
        [...list, at, 'hooks', group.findIndex(isOurs)],
      ];
      if (isOurs(entry)) return { hook: own, whole: own };
      if (group.some(isOurs)) return { hook: inGroup, whole: group.length > 1 ? inGroup : own };
    }
    return undefined;
  };
  return {
    path: config.path,
    find(draft) {
      const found = locate(draft);
      return found && String(config.get(draft, [...found.hook, key]));
    },
    put(draft, command, made) {
      const found = locate(draft);
      config.set(draft, found ? [...found.hook, key] : [...list, -1], found ? command : item(command), made);
    },
    remove(draft, made) {
      const found = locate(draft);
      if (found) config.remove(draft, found.whole, made);
    },
  };
}

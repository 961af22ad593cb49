import { valueAt } from '../model/settings';
import { type Entry, type Launch, SERVER_NAME } from './entry';
import { JsonConfig } from './jsonConfig';

interface Shape {
  /** The key that holds the servers. */
  readonly key?: string;
  readonly fields?: (launch: Launch) => Record<string, unknown>;
  readonly seed?: string;
}

/** Our server in a JSON file. Fields that the user or the host has added to the entry stay. */
export function jsonServer(
  path: string,
  { key = 'mcpServers', fields = (launch) => ({ ...launch }), seed }: Shape = {},
): Entry<Launch> {
  const config = new JsonConfig(path, key, seed);
  const keys = [key, SERVER_NAME];
  return {
    path,
    find(draft) {
      const entry = config.get(draft, keys);
      return entry === undefined ? undefined : launchIn(entry);
    },
    put(draft, launch, made) {
      if (config.get(draft, keys) === undefined) config.set(draft, keys, fields(launch), made);
      else for (const [name, value] of Object.entries(fields(launch))) config.set(draft, [...keys, name], value, made);
    },
    remove: (draft, made) => config.remove(draft, keys, made),
  };
}

/** OpenCode has the program and its arguments in one list. */
export function launchIn(entry: unknown): Launch {
  const [command = '', ...args] = [valueAt(entry, ['command']) ?? '', valueAt(entry, ['args']) ?? []]
    .flat()
    .map((part) => (typeof part === 'string' ? part : '?'));
  return { command, args };
}

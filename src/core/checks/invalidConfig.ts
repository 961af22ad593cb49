import type { Check } from './check';
import { readPolicy } from './policy';

export function invalidConfig(knownIds: () => readonly string[]): Check {
  return {
    id: 'invalid-config',
    severity: 'warning',
    summary: 'A .memlens/config.json cannot be read, or names a check that does not exist.',
    *run({ world, context, projectRoot }) {
      for (const { path, fault, config } of context ? readPolicy(world, projectRoot).files : []) {
        const named = [...Object.keys(config?.checks ?? {}), ...(config?.silenced ?? []).map(({ check }) => check)];
        const unknown = named.find((id) => !knownIds().includes(id));
        if (fault) yield { path, message: `Memory Lens ignores this whole file: ${fault}.` };
        else if (unknown !== undefined)
          yield { path, message: `There is no check "${unknown}". \`memlens check --help\` lists them.` };
      }
    },
  };
}

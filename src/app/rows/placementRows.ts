import type { Finding } from '../../core/checks/check';
import { displayPath } from '../../core/model/locations';
import { INDEX_NAME } from '../../core/model/notes';
import type { World } from '../../core/model/world';
import type { Row } from '../../protocol/rows';
import { paragraphs, toneOf } from './parts';

/** Its path is a memory folder, not a file. */
export function isAboutPlacement({ id }: Finding): boolean {
  return id === 'stranded-memory' || id === 'shared-memory-folder';
}

export function placementRows(world: World, findings: readonly Finding[]): Row[] {
  return findings.filter(isAboutPlacement).map((finding) => {
    const { id, path, message, home } = finding;
    const stranded = id === 'stranded-memory';
    const index = world.paths.join(path, INDEX_NAME);
    return {
      key: `${id}:${path}`,
      kind: 'message',
      label: stranded ? 'Memory left behind' : 'Shared with another project',
      description: stranded ? message.replace(/^.*?, because /, '') : message,
      tooltip: paragraphs(displayPath(world, path), message),
      icon: stranded ? 'debug-disconnect' : 'warning',
      tone: toneOf([finding]),
      target: world.files.stat(index) && { path: index, line: 0 },
      about: stranded ? { memoryDir: path, stranded, home } : undefined,
    };
  });
}

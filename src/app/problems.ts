import type { Finding } from '../core/checks/check';
import { remember } from '../core/lists';
import { INDEX_NAME } from '../core/model/notes';
import { readText } from '../core/model/world';
import { findingsIn, type OpenFile } from './editing/openFile';
import { isAboutPlacement } from './rows/placementRows';
import type { Snapshot } from './snapshot';

interface Window {
  readonly saved: Snapshot;
  readonly live: Snapshot;
  readonly starts: readonly string[];
  open(path: string): OpenFile | undefined;
  inEditor(path: string): string;
}

/** The findings of the start folders, of personal memory and of every open file, under the paths that the editor knows them by. */
export function findProblems(window: Window, openPaths: Iterable<string>): Map<string, Finding[]> {
  const { live, saved } = window;
  const { files, paths } = live.world;
  const byPath = new Map<string, Finding[]>();
  const opened = new Map<string, { path: string; edited: boolean }>();
  for (const path of openPaths) {
    const file = window.open(path);
    if (!file) continue;
    byPath.set(path, [...findingsIn(live, file)]);
    opened.set(files.realPath(path), { path, edited: file.text !== readText(saved.world, path) });
  }
  const keyOf = (path: string, { id, range }: Finding): string => JSON.stringify([path, id, range?.start]);
  const shown = new Set([...byPath].flatMap(([path, findings]) => findings.map((finding) => keyOf(path, finding))));
  const ofStarts = window.starts.flatMap((start) => live.findingsOf(live.context(start)));
  for (const finding of [...ofStarts, ...saved.personalFindings()]) {
    // Problems cannot open a folder, so a finding about one is shown on its index.
    const index = paths.join(finding.path, INDEX_NAME);
    const file = isAboutPlacement(finding) && files.stat(index) ? index : finding.path;
    const { path = window.inEditor(file), edited } = opened.get(files.realPath(file)) ?? {};
    if ((edited && file === finding.path) || shown.has(keyOf(path, finding))) continue;
    shown.add(keyOf(path, finding));
    remember(byPath, path, () => []).push(finding);
  }
  return byPath;
}

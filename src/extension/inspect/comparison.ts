import { localTime } from '../../protocol/history';
import { type ComparedFile, VERDICTS } from '../../protocol/transcripts';
import type { Client } from '../client';
import type { Diffs } from '../ui/diffs';
import { inform } from '../ui/notices';
import { pickOne } from '../ui/prompts';

const ICONS = { different: 'error', edited: 'edit', same: 'pass' } as const;

/** Compare with Last Session: a list of the files, differences first, each of which opens as a diff. */
export async function showComparison(client: Client, diffs: Diffs, start: string): Promise<void> {
  const report = await client.read('Reading the last session…', 'memoryLens/compare', { start });
  if (!report) return;
  const { time, version, summary, advice, files } = report;
  if (advice || files.length === 0) inform(advice ?? summary);
  if (files.length === 0) return;
  const order = ({ verdict }: ComparedFile): number => Object.keys(ICONS).indexOf(verdict);
  const choices = files
    .toSorted((a, b) => order(a) - order(b))
    .map((value) => ({
      icon: ICONS[value.verdict],
      label: value.label,
      description: `${VERDICTS[value.verdict]}${value.when === 'start' ? '' : ' · on demand'}`,
      detail: value.reason || undefined,
      value,
    }));
  const title = `Last session: ${localTime(time)}${version ? `, Claude Code ${version}` : ''}`;
  const file = await pickOne(title, choices, { placeHolder: summary });
  if (file)
    await diffs.show('Loaded then ↔ predicted now', [{ path: file.path, before: file.loaded, after: file.predicted }]);
}

// What a sync cannot decide by itself. Each answer is a list of flags: none for "later", and undefined for Escape.
import { basename } from 'node:path';
import { counted } from '../../protocol/counted';
import { confirmingWords, type Doubt, type SharingReport, someOf } from '../../protocol/sharing';
import { askText, type Choice, pickOne } from '../ui/prompts';
import { shortPath } from '../ui/words';

const MAX_NAMED = 8;
const LATER: Choice<string[]> = {
  label: 'Decide later',
  detail: 'What does not depend on it is synced now.',
  value: [],
};
const CAUSES = {
  'deleted-here': 'deleted or emptied outside Memory Lens',
  'taken-back': 'changed by reverting a sync',
  'deleted-elsewhere': 'deleted or emptied on the remote',
};

export async function askQuestions(report: SharingReport): Promise<string[] | undefined> {
  const flags: string[] = [];
  for (const doubt of report.doubts ?? []) {
    const answer = await askAboutMatch(doubt);
    if (!answer) return undefined;
    flags.push(...answer);
  }
  const onDeletions = await askAboutDeletions(report);
  return onDeletions && [...flags, ...onDeletions];
}

async function askAboutMatch({ name, project, reason }: Doubt): Promise<string[] | undefined> {
  const title = `Is ${shortPath(project)} still ${name}?`;
  const choices = [
    {
      label: 'No, it is a project of its own',
      detail: `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`,
      value: 'own',
    },
    { label: 'Yes, they are one project', detail: 'They go on sharing their memory.', value: 'same' },
    { ...LATER, value: 'later' },
  ];
  const answer = await pickOne(title, choices, { ignoreFocusOut: true });
  if (answer === 'later') return [];
  const as = answer === 'own' ? await askText(title, 'Its name on the remote', { value: basename(project) }) : name;
  return answer && as ? [`--add=${project}`, `--as=${as}`] : undefined;
}

async function askAboutDeletions(report: SharingReport): Promise<string[] | undefined> {
  const { folders } = report;
  const waiting = folders.flatMap((folder) => folder.waiting);
  if (waiting.length === 0) return [];
  const causes = [...new Set(waiting.map(({ cause }) => CAUSES[cause]))].join(', or ');
  const places = folders.flatMap(({ name, project, waiting: files }) =>
    files.length > 0 ? (project ? basename(project) : name) : [],
  );
  const names = someOf(
    waiting.map(({ name }) => name),
    MAX_NAMED,
  );
  const choices = [
    { label: 'Have them back', detail: names, value: ['--cancel-deletions'] },
    {
      label: `${confirmingWords(report)} on every machine…`,
      detail: 'A preview names each file first.',
      value: ['--confirm-deletions'],
    },
    LATER,
  ];
  const title = `${counted(waiting.length, 'file')} of ${someOf(places)}: ${causes}`;
  return pickOne(title, choices, { placeHolder: 'Nothing more is deleted until you say so', ignoreFocusOut: true });
}

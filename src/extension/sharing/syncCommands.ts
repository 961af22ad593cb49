import { basename } from 'node:path';
import type { SharingReport, SyncStatus } from '../../protocol/sharing';
import type { Changes } from '../changes/changes';
import { saveAmong } from '../changes/unsaved';
import type { Commands } from '../commands';
import { askText, pickMany, pickOne } from '../ui/prompts';
import { shortPath } from '../ui/words';
import { conflictCommands } from './conflictCommands';
import type { Memlens } from './memlens';
import { confirm, detailsButton, tell } from './outcomes';
import { askQuestions } from './syncQuestions';

const CHOOSE = 'Choose What to Sync';
const FETCHING = 'Asking the remote…';

export function askStatus(memlens: Memlens): Promise<SyncStatus | undefined> {
  return memlens.read('Finding projects…', ['sync', '--status']);
}

export function memorySyncCommands(changes: Changes, memlens: Memlens): Commands {
  /** New choices, answers and a first push are previewed. Any other sync is just made, and what it brings can be reverted. */
  const sync = async (choices: readonly string[], { isAnswered = false } = {}): Promise<void> => {
    let preview = await memlens.read<SharingReport>(FETCHING, ['sync', ...choices]);
    const unsaved = preview && (await saveAmong(preview.changes.map(({ path }) => path)));
    if (unsaved === 'saved') preview = await memlens.read<SharingReport>(FETCHING, ['sync', ...choices]);
    if (!preview || unsaved === 'declined') return;
    const answers = isAnswered ? [] : await askQuestions(preview);
    if (!answers) return;
    if (answers.length > 0) return sync([...choices, ...answers], { isAnswered: true });
    const asks = choices.length > 0 || preview.firstPush;
    if (asks && !(await confirm(changes, preview))) return;
    const args = ['sync', ...choices, ...(asks ? ['--expect', preview.token] : [])];
    const report = await memlens.write<SharingReport>('Syncing memory…', args);
    const offer = preview.unmatched.find(({ project, isGuess }) => project && !isGuess);
    const offers = offer?.project ? [`The remote also has ${shortPath(offer.project)}, which is not synced here.`] : [];
    if (report)
      tell(
        'Synced.',
        { ...report, notes: [...offers, ...report.notes] },
        { ...detailsButton(changes, report), ...(offer && { [`${CHOOSE}…`]: () => chooseSync() }) },
      );
  };
  const chooseSync = async (known?: SyncStatus): Promise<void> => {
    const status = known ?? (await askStatus(memlens));
    const choices = status && (await choose(memlens, status));
    if (choices) await sync(choices);
  };
  return {
    async syncMemory() {
      const status = await askStatus(memlens);
      const isSetUp = status?.remote && (status.personal || status.projects.some(({ name }) => name));
      if (status) await (isSetUp ? sync([]) : chooseSync(status));
    },
    chooseSync: () => chooseSync(),
    ...conflictCommands(changes, () => askStatus(memlens)),
  };
}

/** The flags for what the user changes. */
async function choose(memlens: Memlens, status: SyncStatus): Promise<string[] | undefined> {
  const url = await askText(CHOOSE, 'A private git repository of yours, or the folder of a bare one', {
    value: status.remote ?? '',
    placeHolder: 'git@example.com:you/memory.git',
    ignoreFocusOut: true,
  });
  const flags = url === status.remote ? [] : [`--remote=${url}`];
  const { unmatched } = (url && (await memlens.read<SharingReport>(FETCHING, ['sync', ...flags]))) || {};
  if (!unmatched) return undefined;
  const personal = {
    label: 'Personal memory',
    description: unmatched.some(({ name }) => name === 'personal') ? 'the remote has it' : undefined,
    picked: status.personal,
  };
  const projects = status.projects.map((project) => {
    const match = unmatched.find((other) => other.project === project.root && !other.isGuess);
    const description = project.name
      ? `travels as ${project.name}`
      : match && `matches ${match.name} by ${match.matchedBy}`;
    return {
      ...project,
      match,
      label: shortPath(project.root),
      description,
      picked: project.name !== null,
    };
  });
  const all = [personal, ...projects.sort((a, b) => Number(!a.description) - Number(!b.description))];
  // On a further machine, what the remote already has is what the user has come for.
  const choices = all.map((value) => ({
    ...value,
    picked: value.picked || (!status.remote && !!value.description),
    value,
  }));
  const placeHolder = 'Tick the memory to sync. Transcripts are never sent';
  const picked = await pickMany(CHOOSE, choices, { placeHolder, ignoreFocusOut: true });
  if (!picked) return undefined;
  if (picked.includes(personal) !== personal.picked) flags.push(personal.picked ? '--no-personal' : '--personal');
  const strangers = unmatched.filter(({ name, project, isGuess }) => (isGuess || !project) && name !== 'personal');
  for (const project of projects.filter((one) => picked.includes(one) !== one.picked)) {
    const { root, match, isRepository } = project;
    flags.push(`--${project.picked ? 'remove' : 'add'}=${root}`);
    if (project.picked || match) continue;
    const isKin = strangers.some((other) => other.project === root);
    const own = { label: 'A new project on the remote', value: isRepository && !isKin ? '' : basename(root) };
    const others = strangers.map(({ name, project: kin }) => ({
      label: name,
      description: kin === root ? 'has the same first commit, as any clone of one starter does' : 'on the remote',
      value: name,
    }));
    const name =
      others.length > 0
        ? await pickOne(CHOOSE, [own, ...others], { placeHolder: `What ${shortPath(root)} is` })
        : own.value;
    if (name === undefined) return undefined;
    if (name !== '') flags.push(`--as=${name}`);
  }
  return flags;
}

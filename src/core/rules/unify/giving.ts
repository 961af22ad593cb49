// Joins a copy to the shared file, of which it is another version.
import { respellLinks } from '../../model/respell';
import { forAnyAgent, namelessKey } from '../agentNames';
import { likeness, wordsOf } from '../likeness';
import type { Comparison } from './comparison';
import { type Copy, SHARED_NAME } from './copies';
import { mentionsOf, namePattern, statementsOf, syncNotesOf } from './document';
import type { Folder } from './folder';
import { addsRetelling, isRiddled, whyToChoose } from './heaps';
import { type Joining, join } from './joining';
import { isStatement } from './outline';
import { withTitles } from './references';
import { leaveRemainder, withCompanions } from './remainder';
import { REWORDED } from './rewording';
import type { Difference, Outcome, Setting } from './setting';

/** Such a passage speaks of other files with the copy's name. */
const NAMES_NAMESAKES =
  /\b(?:each|every|own|nested|sub-?(?:director|folder)\w*|global|personal)\b|\.md`? files|\w\/[A-Z]+\.md/i;

export function giveText(folder: Folder, file: Copy, comparison: Comparison, setting: Setting): Outcome {
  const { copy, shared, matches, own } = comparison;
  const { moves } = setting;
  const usesBreaks = statementsOf(shared).length === 0 || shared.passages.some(({ kind }) => kind === 'break');
  const dropped = new Set(
    copy.passages.filter((one) => copy.boilerplate.has(one) || (one.kind === 'break' && !usesBreaks)),
  );
  // "Keep the two in sync" is false from now on. It goes if the shared file says the same from its side.
  const theirNotes = syncNotesOf(shared, folder.named(file.path));
  for (const note of syncNotesOf(copy, folder.named()))
    if (own.has(note) && theirNotes.some(({ key }) => likeness(wordsOf(key), wordsOf(note.key)) >= REWORDED.nearby))
      dropped.add(note);
  const { choose, differences } = choosing(file, setting);
  const respell = respelling(folder, file, comparison, setting);
  const { edits, stays } = join({ shared, copy, matches, own, moves, dropped, choose, respell });

  const why = whyToChoose(
    comparison,
    differences.filter(({ kept }) => kept === 'both'),
  );
  if (why) return { differences, why: `${why}. Choose which wording stays` };
  if (moves && addsRetelling(comparison))
    return { why: `much of its own text says what ${SHARED_NAME} does, in other words. Merge that part by hand` };

  const remainder = moves ? new Set(stays) : withCompanions(stays);
  if (!moves && isRiddled(comparison, remainder)) return {};

  folder.edit(shared, edits, copy);
  const title = copy.passages.find(({ kind }) => kind === 'title');
  const isOwnTitle = title && !folder.shared().passages.some(({ key }) => key === title.key);
  if (isOwnTitle && [...stays].some(isStatement)) remainder.add(title);
  leaveRemainder(folder, file, comparison, setting, remainder);
  return { isJoined: true, differences };
}

/** Asks which wording stays, and gathers the answers in `differences`. */
export function choosing({ path }: Copy, setting: Setting): { choose: Joining['choose']; differences: Difference[] } {
  const differences: Difference[] = [];
  const choose: Joining['choose'] = (passage, twin) => {
    const kept = setting.choose(twin, passage);
    differences.push({ path, shared: twin, copy: passage, kept });
    return kept;
  };
  return { choose, differences };
}

/** In the shared file, links start from there, the file speaks of itself by its new name, and it addresses no one agent. */
export function respelling(
  folder: Folder,
  file: Copy,
  { copy, shared }: Comparison,
  { elsewhere }: Setting,
): Joining['respell'] {
  const self = folder.named(file.path);
  const namesShared = new Set(mentionsOf(copy, folder.named()));
  const namesItself = new Set(
    mentionsOf(copy, self).filter((passage) => !namesShared.has(passage) && !NAMES_NAMESAKES.test(passage.text)),
  );
  return (text, passage) => {
    if (passage.kind === 'code' || passage.kind === 'block') return text;
    // With its margin, an item of an inner list would be read as code.
    const margin = /^[ \t]*/.exec(text)?.[0] ?? '';
    const plain = text.slice(margin.length);
    const linked =
      margin + withTitles(folder.world, plain, respellLinks(folder.world, plain, file.path, folder.sharedPath));
    const renamed = namesItself.has(passage) ? linked.replace(namePattern(shared, self), SHARED_NAME) : linked;
    const differsInName =
      !elsewhere.exact.has(passage.key) && elsewhere.nameless.has(namelessKey(passage.key, file.host));
    return differsInName ? forAnyAgent(renamed, file.host) : renamed;
  };
}

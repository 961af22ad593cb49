// What a copy is to the shared file: the same document, a file that already leans on it, or a document of its own.
import { readText } from '../../model/world';
import { agentsIn } from '../agentNames';
import type { Copy } from './copies';
import {
  bareMentionsOf,
  type Document,
  importedBy,
  pointersTo,
  prefaceOf,
  saysRedirect,
  sendingsOf,
  sendsTo,
  statementsOf,
  syncNotesOf,
} from './document';
import type { Folder } from './folder';
import { isImported } from './linking';
import { type Matches, matchPassages } from './matching';
import { type Passage, sizeOf } from './outline';
import { ownPassages } from './ownText';
import type { Setting } from './setting';

/** With this share of the shorter one in common, two files are versions of one document. */
const VERSION_SHARE = 0.5;
/** A file this short is a handful of rules, which cannot say much twice. */
const SHORT_UNITS = 800;
/** A long document can go below so much text of the shared file. Below more, its overview would be buried in another's. */
const PREFACE_UNITS = 300;

export interface Comparison {
  readonly copy: Document;
  readonly shared: Document;
  readonly matches: Matches;
  readonly own: ReadonlySet<Passage>;
  /** Its passages that only say to see the shared file, and those that say so of a file whose text has gone there. */
  readonly pointers: readonly Passage[];
  readonly outdated: readonly Passage[];
  /** How much of it could be any agent's. */
  readonly general: number;
  /** Its agent gets the shared file through an import. */
  readonly isImported: boolean;
  /** It imports the shared file or sends its reader there, so what else it holds is there on purpose. */
  readonly leans: boolean;
  readonly isVersion: boolean;
  /** The two join well, whatever they have in common. */
  readonly isShort: boolean;
}

export function compare(folder: Folder, file: Copy, { elsewhere, joined }: Setting): Comparison {
  const { copy, shared } = folder.pair(file);
  const matches = matchPassages(copy.top, shared.top, file.host);
  const own = ownPassages(copy, file.host, matches, elsewhere);
  const pointers = pointersTo(copy, folder.named());
  const imported = file.kind === 'importer' && isImported(folder, file);
  const outdated = imported ? [] : joined.flatMap((path) => pointersTo(copy, folder.named(path)));
  for (const one of aboutFiles(folder, copy, shared, matches, joined))
    if (!pointers.includes(one) && !outdated.includes(one)) own.add(one);
  const statements = statementsOf(copy).filter((passage) => !own.has(passage) && !pointers.includes(passage));
  const general = sizeOf(statements);
  const common = sizeOf(statements.filter((passage) => matches.has(passage)));
  const sharedSize = sizeOf(statementsOf(shared));
  // A rule file that holds one topic of the shared file is no version of it.
  const measure = file.kind === 'rule' ? Math.max(general, sharedSize) : Math.min(general, sharedSize);
  const isVersion = common > 0 && common >= VERSION_SHARE * measure;
  const importsItself = importedBy(copy).includes(shared.path);
  const isRedirect = sharedSize > 0 && saysRedirect(copy.source);
  return {
    copy,
    shared,
    matches,
    own,
    pointers,
    outdated,
    general,
    isImported: imported,
    leans: importsItself || pointers.length + outdated.length > 0 || isRedirect || sendsTo(copy, folder.named()),
    isVersion,
    isShort: isShort(folder, file, shared, general),
  };
}

/** The copy's passages about the files and not the project, which would be untrue in the shared file. `joined` have given up their text. */
function aboutFiles(
  folder: Folder,
  copy: Document,
  shared: Document,
  matches: Matches,
  joined: readonly string[],
): Passage[] {
  const aboutShared = [bareMentionsOf, sendingsOf, syncNotesOf].flatMap((find) => find(copy, folder.named()));
  const aboutOthers = joined.flatMap((path) => sendingsOf(copy, folder.named(path)));
  const aboutItself = statementsOf(shared).length > 0 ? prefaceOf(copy) : [];
  return [
    ...aboutShared.filter((one) => matches.get(one)?.relation !== 'same'),
    ...[...aboutOthers, ...aboutItself].filter((one) => !matches.has(one)),
  ];
}

/** An agent that lacks the shared file gains much if one of the two is short. Any other gains nothing, so both must be. */
function isShort({ world }: Folder, { kind }: Copy, shared: Document, general: number): boolean {
  const statements = statementsOf(shared);
  const imported = importedBy(shared).map((path) => readText(world, path)?.length ?? 0);
  const size = imported.reduce((sum, length) => sum + length, sizeOf(statements));
  const isForCodex = ({ text }: Passage): boolean => agentsIn(text).join() === 'codex';
  const isTitledSo = size > PREFACE_UNITS && shared.passages.some((one) => one.kind === 'title' && isForCodex(one));
  const isCodexsOwn = isTitledSo || sizeOf(statements.filter(isForCodex)) * 2 > size;
  const joins =
    kind === 'importer' ? general <= SHORT_UNITS || size <= PREFACE_UNITS : Math.max(general, size) <= SHORT_UNITS;
  return kind !== 'rule' && !isCodexsOwn && joins;
}

import { hasLoadableExtension, resolveImport, spellImport } from '../../core/model/importSyntax';
import type { Memory } from '../../core/model/memory';
import { linkTo, noteLinks } from '../../core/model/noteLinks';
import { isFolder } from '../../core/model/world';
import type { Position, Range } from '../../protocol/messages';
import { asLabel } from '../../protocol/plainText';
import { fieldsOf, headerSpan, holds } from './fields';
import type { OpenFile } from './openFile';

export interface Completion {
  readonly kind: 'file' | 'folder' | 'key' | 'value';
  readonly label: string;
  readonly text: string;
  readonly range: Range;
  readonly detail?: string;
  /** Comes after the others. */
  readonly late?: boolean;
}

type Choice = Omit<Completion, 'range'>;

export function complete(file: OpenFile, position: Position): Completion[] {
  const offset = file.lines.offset(position);
  const line = file.lines.lineSpan(position.line);
  const [before, after] = [file.text.slice(line.start, offset), file.text.slice(offset, line.end)];
  /** Offers choices in place of what `typed` captures before the cursor and what `rest` matches after it. */
  const offer = (typed: RegExp, rest: RegExp, choices: (match: RegExpExecArray) => Choice[]): Completion[] => {
    const match = typed.exec(before);
    if (!match) return [];
    const range = file.lines.range({
      start: offset - (match.at(-1)?.length ?? 0),
      end: offset + (rest.exec(after)?.[0].length ?? 0),
    });
    return choices(match).map((choice) => ({ ...choice, label: asLabel(choice.label), range }));
  };

  if (holds(headerSpan(file.text), offset)) {
    return [
      ...offer(/^(\s*)(\w*)$/, /^\w*(?:: ?)?/, ([, indent]) => keys(file, indent !== '')),
      ...offer(/^\s*(\w+):\s+(\w*)$/, /^\w*/, ([, key = '']) => values(file, key)),
    ];
  }
  if (file.role === 'instructions') {
    return offer(/(?:^|\s)@((?:(?:\\ |[^\s\\])*\/)?)((?:\\ |[^\s\\/])*)$/, /^[\w.-]*/, ([, folder = '']) =>
      importable(file, folder),
    );
  }
  if (file.role === 'subagent' || file.role === 'rules') return [];
  return [
    ...offer(/\]\(([^()\s]*)$/, /^[^()\s]*/, () => linkTargets(file, file.memory)),
    ...offer(/\[\[([^[\]]*)$/, /^[^[\]]*(?=\]\])/, () =>
      noteNames(file, file.memory, /^[^[\]]*\]\]/.test(after) ? '' : ']]'),
    ),
  ];
}

function keys(file: OpenFile, indented: boolean): Choice[] {
  return [...fieldsOf(file)]
    .filter(([, { automatic, nested = false }]) => !automatic && nested === indented)
    .map(([label, { about }]) => ({ kind: 'key', label, text: `${label}: `, detail: about }));
}

function values(file: OpenFile, key: string): Choice[] {
  const known = Object.entries(fieldsOf(file).get(key)?.values ?? {});
  return known.map(([label, detail]) => ({ kind: 'value', label, text: label, detail }));
}

/** Notes that this file does not link yet come first. */
function linkTargets({ world, path, text }: OpenFile, { notes }: Memory): Choice[] {
  const linked = new Set(noteLinks(world, path, text).map(({ target }) => target));
  return notes
    .filter((note) => note.path !== path)
    .map((note) => {
      const label = world.paths.relative(world.paths.dirname(path), note.path);
      return { kind: 'file', label, text: linkTo(label), detail: note.description, late: linked.has(note.path) };
    });
}

function noteNames({ path }: OpenFile, { notes }: Memory, closing: string): Choice[] {
  return notes
    .filter((note) => note.path !== path)
    .map(({ title, name, description }) => {
      const label = title ?? name.replace(/\.md$/, '');
      return { kind: 'file', label, text: label + closing, detail: description };
    });
}

/** Only what Claude Code would load, spelled so that it does. */
function importable({ world, path }: OpenFile, typedFolder: string): Choice[] {
  const { files, paths } = world;
  const folder = resolveImport(world, path, typedFolder.replaceAll('\\ ', ' ') || '.');
  return files.list(folder).entries.flatMap(({ name }): Choice[] => {
    const entry = paths.join(folder, name);
    const text = typedFolder === '' ? spellImport(name).slice(1) : name.replaceAll(' ', '\\ ');
    if (name === '.git' || entry === path) return [];
    if (isFolder(world, entry))
      return [{ kind: 'folder', label: `${name}/`, text: `${text}/`, late: name.startsWith('.') }];
    return hasLoadableExtension(paths, entry) ? [{ kind: 'file', label: name, text, late: !name.endsWith('.md') }] : [];
  });
}

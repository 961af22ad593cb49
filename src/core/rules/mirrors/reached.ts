// The ways in which an agent has the text of a rule file already, without reading that file.
import { isFile } from '../../model/world';
import { anyWord, BAN } from '../cues';
import { identityOf } from '../hosts/reading';
import type { Place } from '../place';
import { type Outside, type Reader, teamSurvey } from '../sync/survey';
import type { RuleFile } from './ruleFiles';

const MARKDOWN_FILE = /(?<![\w./-])[\w./-]{1,400}\.mdc?(?![\w-])/g;
const SENDS_ON = /^\W*(?:(?:please )?(?:see|read|follow|refer to)\b|[@[`])/i;
/** A longer text, or a second sentence, says something of its own. */
const MAX_POINTER_UNITS = 250;
const NAMES_SOURCE = /^\W*(?:source:|(?:copied|adapted|ported) from)[\s*]*(\S+\.md)\b/im;
const SENDS_THERE = anyWord(
  `follow, obey, read, see, refer to, consult, source of truth, ver, véase, consulta, consulte, sigue, siga, leia, veja, voir, consultez,
  suivez, lisez, siehe, befolge, lies, vedi, segui, см, смотри, xem`,
  '(?<![意常可罕少])[见見], 参阅, 参考, 参照, 遵循, 遵守, 阅读, 従, 참고, 참조, 준수',
);
const WHOLE_FOLDER = /^(?:\/\*+)*(?:\.mdc?)?\/?(?:$|[\s`),;:，。；）]|\.(?!\S))/;
const SECOND_STATEMENT = /[.!;]\s+\S|\n\s*(?:\n|[-*+] )/;

/** The file that this one names, if it says nothing but to read that. */
export function pointedFile({ world, root }: Place, { path, body }: RuleFile): string | undefined {
  const text = body.replace(/^#.*\n/, '').trim();
  if (text.length > MAX_POINTER_UNITS || !SENDS_ON.test(text) || SECOND_STATEMENT.test(text)) return undefined;
  const { paths } = world;
  // In a link, the title comes first, and may be only the file's last name.
  const name = text.match(MARKDOWN_FILE)?.at(-1);
  const readings = name ? [paths.dirname(path), root].map((folder) => paths.resolveWritten(folder, name)) : [];
  return readings.find((one) => paths.isBelow(root, one) && isFile(world, one));
}

/** The agents that load a file by themselves, at the start or once they work in its folder. */
export function readersOf(place: Place, outside: Outside, path: string): Reader[] {
  const { world, root } = place;
  const folder = world.paths.dirname(path);
  const reading = teamSurvey(place, outside, folder === root ? [] : [folder]).reading(world);
  const identity = identityOf(world, path);
  return [...reading].flatMap(([reader, reads]) =>
    reads.some((read) => identityOf(world, read.path) === identity) ? reader : [],
  );
}

/** Whether the file opens by naming its source in this agent's own folder, such as a subagent or a skill of Claude Code's. */
export function isCopiedFrom({ host }: Reader, { body }: RuleFile): boolean {
  const source = NAMES_SOURCE.exec(body.slice(0, MAX_POINTER_UNITS))?.[1] ?? '';
  return host.signs.some((sign) => source.includes(`${sign}/`));
}

/** Whether a line of `text` sends an agent to the source's whole folder, as "Follow the rules in `.claude/rules/`" does. */
export function sendsToFolder(text: string, { folder }: RuleFile): boolean {
  const namesWhole = (line: string): boolean =>
    line
      .split(folder ?? '')
      .slice(1)
      .some((rest) => WHOLE_FOLDER.test(rest));
  return (
    folder !== undefined &&
    text.split('\n').some((line) => namesWhole(line) && SENDS_THERE.test(line) && !BAN.test(line))
  );
}

/** Whether `text` sends an agent to a folder of rules of its own, such as `.codex/rules`, that has a file of the source's name. */
export function namesOwnCopy({ world, root }: Place, { host }: Reader, text: string, { stem }: RuleFile): boolean {
  return host.signs.some(
    (sign) =>
      text.includes(`${sign}/rules/`) &&
      ['.md', '.mdc'].some((ending) => isFile(world, world.paths.join(root, sign, 'rules', stem + ending))),
  );
}

import { readText, realOf, type World } from '../model/world';
import { findHeader } from '../text/frontMatter';
import { oneLine, withoutBom } from '../text/lines';
import { isRulers } from './generators/ruler';
import { isRulesyncs } from './generators/rulesync';
import { findStamp } from './mirrors/stamp';

/** A notice stands at the top. Further down, such words are instructions about other files. */
const NOTICE_UNITS = 600;
const SAYS_GENERATED = /\b(?:(?:auto-?)?generated|managed by|synced (?:by|from))\b/i;
const FORBIDS_EDITS =
  /\b(?:do not|don't|never|must not|should not) (?:be )?(?:manually |hand-)?(?:edit|modify|change)(?:ed)?(?: (?:this (?:file|document|copy)|it))?(?: (?:by hand|manually|directly))?(?=[\s*_]*(?:$|[^\w\s`]))|\b(?:edits|changes)\b[^.]{0,40}\bwill be (?:overwritten|lost)/i;
const ABOUT_ITSELF =
  /^\W*(?:\w+: )?\W*(?:this (?:file|document) (?:is|was|has been) (?:\w+[ -])?(?:auto)?generated|(?:auto(?:matically)?[- ]?)?generated(?! files| code)|do not edit\W*(?:$|[-.:—]|this file))/i;
/** A file that names its source need not forbid edits as well. */
const NAMES_SOURCE =
  /^\W*This (?:file|document)\b(?:.{0,200}?\. It)? is (?:auto-?|automatically )?generated from \W?[\w./-]+\.mdc?\b/i;
/** Nor need a comment that names the source or the script. */
const NAMES_ORIGIN = /^\W*(?:auto-?)?generated (?:by|from|with) \W?(?:[\w./-]+\.mdc?|[\w.-]+\/[\w./-]+\.\w+)\b/i;
/** A model that drafts a file once may sign it too, so a signature at the foot counts only if it names a generator. */
const SIGNATURE = /^[ *_>]*(?:<!-- *)?(?:auto-?)?generated (?:by|with) ([^\n*<]{0,60}?\bgenerator)[ .*_]*(?:-->)? *$/im;
/** An installer that deals one file out to several agents signs each copy with that file's path. */
const SYNCED_FROM = /(?:^|\n)[^\n]{0,60}\bsynced from `?[\w./-]+\/[\w.-]+\.md[\s`.*_>-]*$/i;
/** One that opens with "generated" ends no part of the file, and so speaks for the whole. */
const LAST_COMMENT = /<!-- *(?:auto-?)?generated (?:by|from)\b[^>]*-->\s*$/i;
const FOOT_UNITS = 200;
const MAKER =
  /(?:generated|managed|synced) (?:[\w .]{0,20} )?(?:by|with|using) [`'"]?(?!the\b|an?\b|running\b)([\w@][\w@/.-]*\w)/i;

export const OURSELVES = 'Memory Lens';
const UNNAMED = 'another program';
/** These write only their own part of a file again, which each marks in its way. */
const PARTS: Readonly<Record<string, RegExp>> = {
  'Laravel Boost': /^\uFEFF?<laravel-boost-guidelines>\s*$/m,
  'Spec Kit': /^Auto-generated from all feature plans\b/m,
};

/**
 * The name of the program that writes a file, or would write it: an edit there is lost at its next run.
 * `root` is the top of the project, or the home folder. The name fits into "X generates this file".
 */
export function generatorOf(world: World, root: string, path: string): string | undefined {
  const text = readText(world, path);
  if (text !== undefined && findStamp(text)) return OURSELVES;
  const names = [...new Set([path, realOf(world, path)])]
    .filter((own) => world.paths.isBelow(root, own))
    .map((own) => world.paths.relative(root, own));
  if (names.some((name) => isRulers(world, root, name, text))) return 'Ruler';
  if (names.some((name) => isRulesyncs(world, root, name, text))) return 'rulesync';
  if (text === undefined) return undefined;
  return namedInNotice(text) ?? namedAtFoot(text) ?? Object.keys(PARTS).find((name) => PARTS[name]?.test(text));
}

/** Whether it writes only its own part of a file again, so that a block of rules below that part lasts. */
export function keepsOtherText(generator: string): boolean {
  return Object.hasOwn(PARTS, generator);
}

function namedAtFoot(text: string): string | undefined {
  const foot = text.slice(-FOOT_UNITS);
  const [comment = ''] = LAST_COMMENT.exec(foot) ?? [];
  if (FORBIDS_EDITS.test(comment)) return MAKER.exec(comment)?.[1] ?? UNNAMED;
  return SIGNATURE.exec(foot)?.[1] ?? (SYNCED_FROM.test(foot) ? UNNAMED : undefined);
}

/** For a file that says of itself that it is generated and must not be edited. */
function namedInNotice(text: string): string | undefined {
  const body = withoutBom(text).slice(0, (findHeader(text)?.removed.end ?? 0) + NOTICE_UNITS);
  // A notice between two markers speaks only for the part that they enclose.
  const top = body.split(/<!--[^>]{0,80}\b(?:begin|start)\b/i, 1)[0] ?? '';
  const comments = [...top.matchAll(/^(?:[ \t]*<!--[\s\S]*?-->\s*)+/gm)].map(([comment]) =>
    oneLine(comment.replace(/<!--|-->/g, '.')),
  );
  const paragraphs = top.split(/\n\s*\n|\n---\s*\n/).map(oneLine);
  const notice =
    paragraphs.find((paragraph) => NAMES_SOURCE.test(paragraph)) ??
    comments.find((comment) => NAMES_ORIGIN.test(comment)) ??
    [...comments, ...paragraphs.filter((paragraph) => ABOUT_ITSELF.test(paragraph))].find(
      (words) => SAYS_GENERATED.test(words) && FORBIDS_EDITS.test(words),
    );
  return notice && (MAKER.exec(notice)?.[1] ?? UNNAMED);
}

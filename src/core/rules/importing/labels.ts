/** A label is a heading, or a line that leads into a list. "Push to main" means something else under "Never". */

import { oneLine } from '../../text/lines';
import { labelNamesAgent } from '../agentNames';
import { anyWord, BAN, DUTY, firstWord } from '../cues';
import { plainWords } from './lineKinds';

const MAX_UNITS = 200;
/** More words make a sentence. */
const MAX_LABEL_WORDS = 6;
const SITUATION = firstWord('when, whenever, before, after, while, if, unless, during');
const NEUTRAL =
  /^(?:(?:general|project|repo|repository|coding|code|core|other|key|additional|basic|development|agent|ai|our|my|global|shared|team|personal) )*(?:rules?|guidelines?|instructions?|conventions?|notes?|general|misc|miscellaneous|other|preferences|standards|principles|memor(?:y|ies)|[\w.-]+\.mdc?)$/i;
const LIMITS = anyWord(
  `no, not, only, without, anti-?patterns?, bad, wrong, deprecated, obsolete, off[- ]limits, out of scope, mistakes, pitfalls,
  red flags, red lines, taboos?, no-nos?, blacklist, denylist, unacceptable, illegal, restricted, restrictions, prohibitions, stop, ask first, no-gos?`,
);
const SAYS_RULES = anyWord(
  `rules?, guidelines?, conventions?, standards?, principles?, preferences?, practices, polic(?:y|ies), constraints?, style, etiquette,
  boundaries, do['’]?s?, reglas, regras, règles, regeln, regole, правила, quy tắc, convenciones, convenções, konventionen`,
  '规则, 規則, 规范, 規範, 規約, 约定, 原则, 原則, ルール, 규칙, 컨벤션',
);
const SAYS_OTHER = anyWord(
  `overview, about, introduction, summary, purpose, goals?, commands?, scripts, features, examples?, references?, resources, links, see also,
  related, status, to-?dos?, tasks, roadmap, changelog, recent changes, history, rationale, why, benefits, background, glossary,
  troubleshooting, known issues, contents, prerequisites, set-?up, installation, getting started, quick ?start, how to, how it works, process,
  procedure, protocol, checklist, role, persona, identity, responsibilities, capabilities`,
);
const MAY_SAY_OTHER = anyWord(
  'structure, layout, stack, technologies, architecture, context, lifecycle, flow, pipeline, template',
);
const ALLOWS = firstWord("do['’]?s?, always, good, allowed, ok, yes, prefer, preferred, must, should, may");
const SAYS_ORDER = anyWord(
  'steps?, phase \\d+, stage \\d+, in (?:this )?order, start here, read (?:this )?first, above, below',
);
const NAMES_FILE = anyWord('rules, guidelines, guide, instructions, conventions, project, app, agents, md');
const LEADS_ON = anyWord(
  'these, following, below, follows, siguientes?, seguintes?, suivante?s?, folgende[ns]?, seguenti, следующ\\p{L}+, sau',
  '以下, 如下, 下記, 次の, 다음',
);

/** A heading's words, or a lead-in's, without the marks around them. */
export function labelOf(line: string): string {
  const words = oneLine(line)
    .replace(/^#+ ?| #+$/g, '')
    .replace(/[:：]$/, '');
  return words.replace(/^(\*\*|__)((?:(?!\1).)+?)[:：]?\1$/, '$2').replace(/[:：](?=\*\*$)/, '');
}

/** Whether it says nothing about the lines under it. */
export function isNeutral(label: string): boolean {
  return label === '' || NEUTRAL.test(plainWords(label));
}

/** Whether a title is the name of a project or of a file, and not a phrase that may say what the lines under it are. */
export function isName(title: string): boolean {
  const [name = ''] = plainWords(title).split(/: | [-–—] /);
  return name.split(' ').length <= 2 || labelNamesAgent(title) || NAMES_FILE.test(title);
}

export function isSituation(label: string): boolean {
  return SITUATION.test(label);
}

/** Whether the lines under it would say something else, or the opposite, without it. */
export function restricts(label: string): boolean {
  return BAN.test(label) || LIMITS.test(label) || isSituation(plainWords(label));
}

/** Whether it may be one of a pair, such as "Do" and "Don't". */
export function isOneSide(label: string): boolean {
  return restricts(label) || ALLOWS.test(plainWords(label)) || /[✅✓✔👍]/u.test(label);
}

/** Whether it stands above descriptions as often as above rules. */
export function mayAnnounceOther(label: string): boolean {
  return MAY_SAY_OTHER.test(label) && !announcesRules(label);
}

export function announcesRules(label: string): boolean {
  return SAYS_RULES.test(label) || (DUTY.test(label) && plainWords(label).split(' ').length <= MAX_LABEL_WORDS);
}

/** Whether what stands under it belongs to its file: a description, a procedure, or words for one agent. */
export function announcesOther(label: string): boolean {
  const isOther = SAYS_OTHER.test(label) && !announcesRules(label) && !isSituation(label);
  return isOther || SAYS_ORDER.test(label) || labelNamesAgent(label) || label.length > MAX_UNITS;
}

/** Whether a line is written as a label: with a colon, in bold, or as a few words that are no sentence. */
export function looksLikeLabel(line: string): boolean {
  return (
    /[:：][*_]{0,3}$|^\W{0,4}(\*\*|__)(?:(?!\1).)+\1$/.test(line) ||
    (!/[.!?。][*_)]*$/.test(line) && plainWords(line).split(' ').length <= MAX_LABEL_WORDS)
  );
}

/** Whether a paragraph may be about what comes after it. */
export function mayLeadOn(paragraph: string): boolean {
  const last =
    oneLine(paragraph)
      .split(/(?<=[.!?]) /)
      .at(-1) ?? '';
  return looksLikeLabel(last) || LEADS_ON.test(last) || restricts(last) || /^\W*\w+[.!]\W*$/.test(paragraph);
}

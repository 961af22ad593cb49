// The words by which an index says what kind of text it holds. Each list has English first, then other languages that
// part their words with spaces, and then Chinese, Japanese and Korean, where a cue may stand inside a longer word.
// Structure and dates carry the ranking where no word is known.
import { type Cue, onFirstUse } from '../../text/patterns';

const [START, END] = ['(?<![\\p{L}\\p{N}_])', '(?![\\p{L}\\p{N}_])'];
/** Where an order starts: "Never push" is one, and "it never worked" is not. */
const CLAUSE_START = '(?<=(?:^|[.;:!,(—–→]|\\s-|\\b(?:and|but|so|please|you|we))[^\\p{L}\\p{N}]{0,8})';

function words(spaced: readonly string[], unspaced = '', flags = 'iu'): Cue {
  return onFirstUse(() => `${START}(?:${spaced.join('|')})${END}${unspaced && `|${unspaced}`}`, flags);
}

const ORDER = onFirstUse(
  () =>
    `(?=never|always|do|avoid|under|only)${CLAUSE_START}${START}(?:never|always|do not|don['’]t|avoid|under no|only (?:use|run))(?:[\\s*_]+(?!\\S*[^e]ed\\b(?<!embed))[^\\s.,;)]|\\**:)`,
  'iu',
);
export const SHOUTED_ORDER = words(
  ["NEVER|ALWAYS|MUST|[Dd][Oo] NOT|DON['’]T|TOUJOURS|NE PAS|IMMER|SEMPRE|SIEMPRE|ВСЕГДА"],
  '',
  'u',
);
const PROHIBITION = words(
  [
    "(?:must|should|shall|may) (?:not|never|always)|mustn['’]t|forbidden|prohibited|banned|not allowed|(?:is|are) mandatory|off[- ]limits",
    'jamais|interdite?s?|niemals|nie|verboten|keinesfalls|nunca|jamás|prohibid[oa]|proibid[oa]|vietat[oa]|non \\p{L}+ mai',
    'nooit|nigdy|aldrig|asla|yasak\\p{L}*|никогда|нельзя|запрещ\\p{L}+|ніколи|заборонено|không được|không bao giờ|jangan|dilarang',
  ],
  '禁止|严禁|嚴禁|不得|切勿|绝不|絕不|务必|厳禁|絶対|ないこと|ないで|てはいけ|てはなら|必ず|금지|절대|[말할] 것(?!\\p{L})|すること(?!\\p{L})|하지 마|반드시|ห้าม|⛔|🚫',
);
/** In Japanese, these mean "needless" and "impossible". */
const CHINESE_PROHIBITION = /不要|不能/;
const KANA = /[\u3041-\u30fa]/;

/** Whether a text forbids something, or orders it once and for all. */
export function hasBan(text: string): boolean {
  const forbidsInChinese = CHINESE_PROHIBITION.test(text) && !KANA.test(text);
  return ORDER.test(text) || SHOUTED_ORDER.test(text) || PROHIBITION.test(text) || forbidsInChinese;
}

/** These tell what a thing does or did, as in "it never raises", "it had NEVER run" and "they do NOT call it". */
const DESCRIPTION = new RegExp(
  [
    '(?:never|always) (?:call|return|raise|throw|matche|fire|run|resolve|fail|reache|see|show|get|happen|exit|recompute|say)s',
    '(?:never|always) (?:visible|available|present)',
    '(?:was|were|had|has|have) (?:never|always)',
    '(?:they|which) do not',
  ]
    .map((phrase) => `\\b${phrase}\\b`)
    .join('|'),
  'gi',
);

/** A report tells how things work, so its "never" may be no ban. */
export function hasBanInReport(text: string): boolean {
  return hasBan(text.replace(DESCRIPTION, ''));
}

/** It opens with a word for what stands above it. */
export const REFERS_BACK = onFirstUse(
  () =>
    `^(?:(?:After |With )?(?:[Tt]his|[Tt]hese|[Tt]hat)|It|Then|Alternatively|Otherwise|Instead|Why|Cela|Ceci|Dies|Damit|Danach|Esto|Isso|Это)${END}|^(?:这样|这一|然后|随后|これ|その後|이렇게)`,
  'u',
);

/** A heading over steps that are taken in turn. */
export const PROCEDURE = words(
  [
    'sop|procedures?|runbook|playbook|workflow|steps|how to|procédure|étapes|ablauf|schritte|procedimiento|pasos|procedimento|passos|шаги',
  ],
  '流程|步骤|步驟|手順|절차',
);

/** It tells what to do from now on, even if it stands in the record of something that is done. */
export const INSTRUCTION = onFirstUse(
  () =>
    `^[^\\p{L}]*(?:(?:[Ww]hen|[Ii]f|[Aa]fter|[Bb]efore) [^.]{1,120}, )?(?:[Uu]se|[Pp]refer|[Kk]eep|[Rr]un|[Ee]nsure|[Mm]ake sure) |${START}must (?:use|be|run)${END}`,
  'u',
);

/** The writer has raised their voice. */
export const ALARM = onFirstUse(
  () =>
    `🚨|‼|❗|${START}(?:CRITICAL|IMPORTANT|MANDATORY|WARNING|DANGER|READ (?:THIS|FIRST)|START HERE|WICHTIG|ACHTUNG|IMPORTANTE|ВАЖН\\p{Lu}+|КРИТИЧ\\p{Lu}+|ОБЯЗАТЕЛЬН\\p{Lu}+)${END}|(?:Critical|Important|Warning)\\**:|重要|중요`,
  'u',
);

/** Capitals mark what someone has got wrong before. */
export const STRESS = words(['NOT?|MUST|ONLY|ALL|EVERY|BEFORE|REQUIRE[SD]?'], '', 'u');

export const DONE = words(
  [
    '(?:done|completed?|finished|shipped|merged|resolved|closed|released|landed|implemented|fixed|rejected|abandoned|cancell?ed)(?!-\\p{L})',
    'terminée?s?|résolue?s?|corrigée?s?|livrée?s?|erledigt|abgeschlossen|behoben|fertig|completad[oa]s?|terminad[oa]s?',
    'resuelt[oa]s?|concluíd[oa]s?|resolvid[oa]s?|completat[oaie]|risolt[oaie]|afgerond|zakończon[eya]|tamamland[ıi]',
    'заверш[её]н[оаы]?|выполнен[оаы]?|исправлен[оаы]?|готово|hoàn thành|selesai',
  ],
  '完成|已修复|已修復|已解决|已上线|完了|済み|완료|완성|✅|✓|✔|\\[x\\]',
);

export const REPLACED = words(
  [
    'superseded|deprecated|obsolete|outdated|retired|replaced|archived',
    'obsolète|remplacée?|veraltet|ersetzt|obsolet[oa]|reemplazad[oa]|substituíd[oa]|устарел[оа]?',
  ],
  '废弃|廢棄|已过时|廃止|폐기',
);

export const UNDER_WAY = words(
  [
    'in[- ]progress|in[- ]flight|wip|ongoing|to-?dos?|pending|unmerged|uncommitted|blocked on|waiting (?:on|for)',
    'not (?:yet )?(?:done|fixed|merged|deployed|finished|complete|resolved)|remaining (?:work|tasks?)|still open|next steps?|next(?=\\**\\s?[:=])',
    'en cours|à faire|prochaines? étapes?|in arbeit|offene?|nächste schritte?|pendientes?|en curso|en progreso|pendentes?',
    'em andamento|in corso|devam ediyor|в работе|в процессе',
  ],
  '进行中|進行中|待办|待辦|未完成|未完了|下一步|作業中|진행 ?중|미완|미머지|대기|🚧|\\[ \\]',
);

/** Something is left to do. In a sentence these words are too common to say more than that it is not all finished. */
export const LEFT_OPEN = words(
  [
    'remaining|outstanding|unresolved|unfixed|unfinished|incomplete|blocked|blockers?|blocking|awaiting|hand-?offs?|carried forward',
    'open (?:\\p{L}+ )?(?:work|issues|items|tasks|questions|bugs|threads|gaps|debt|findings|PRs)|open(?=\\)|$)|next session',
    'restante?s?|en attente|ausstehend\\p{L}*|verbleibend\\p{L}*|ungelöst\\p{L}*|bloquead[oa]s?|próximos? pa[s]+os?|sin resolver|em aberto',
    'da fare|in sospeso|bekleyen|kalan|осталось|оставш\\p{L}+|открытые|нереш[её]нн\\p{L}+|còn lại',
  ],
  '待处理|待處理|待解决|待解決|待确认|待確認|未解决|未解決|遗留|遺留|剩余|剩餘|交接$|積み残し|残タスク|残作業|残課題|待ち|未対応|未着手|引き継ぎ|次回|남은|잔여|미해결|할 일|다음 (?:단계|작업)|인수인계',
);

/** In a heading, this marks rules, unless it is about work that is finished. */
export const WEIGHTY = words(['critical|important|mandatory']);

/** A heading over what holds in every conversation. */
export const RULES_HEADING = words(
  [
    'overview|purpose|mission|about (?:me|the \\p{L}+|this \\p{L}+)|rules?|principles?|preferences?|conventions?|polic(?:y|ies)',
    'guidelines?|constraints?|standards?(?! (?:lib|input|output|error|deviation))|directives?|guardrails?|invariants?|non-negotiables?|^exceptions(?! \\p{L})|^do(?! \\p{L})|^goals?(?! \\p{L})|corrections|working style',
    '(?:user )?feedback(?! \\p{L})|feedback (?:and|from|notes|memories)|^users?(?! \\p{L})|user (?:profile|context|notes|info)',
    "tech(?:nology)? stack|key (?:paths|files?|facts|commands)|(?:file|key|code) (?:locations|paths)|quick (?:start|facts)|do not|don['’]ts?|never|always|remember|reminders?|common (?:\\p{L}+ )?mistakes|read (?:this )?first",
    'règles?|obligatoires?|préférences?|priorités?|aperçu|vue d.ensemble|\\p{L}*regeln?|überblick|übersicht|präferenzen|konventionen|wichtig\\p{L}*',
    'reglas?|obligatori[oa]s?|obrigatóri[oa]s?|crític[oa]s?|preferencias?|convenciones|visión general|regras?|preferências?|convenções|visão geral|regole|preferenze|panoramica',
    'kurallar\\p{L}*|tercihler\\p{L}*|правил[оа]|исключения|предпочтения|обзор|принципы|читать первым|zasady|quy tắc|aturan',
  ],
  '规则|規則|规范|規範|规约|規約|原则|原則|偏好|约定|概述|概要|概览|反馈$|铁律|重要|^用户$|用户信息|ルール|方針|好み|^ユーザー|フィードバック$|규칙|원칙|정책|선호|개요|피드백$|^사용자',
);

/** A heading that says of its section that this is how things stand. */
export const CURRENT_HEADING = words(
  [
    '^(?:current(?:ly)?|active|next(?![.]?js)|now|status|state)|(?:current|live|project|codebase|working) (?:state|status|focus|work)',
    'actuel(?:le)?s?|courante?s?|aktuelle?[rs]?|actual(?:es)?|atual|attuale|güncel|текущ\\p{L}+',
  ],
  '当前|當前|現在|現状|现状|現況|現行|현재|현황',
);

/** A heading that may be about the state of the work, or as well about a feature or a report. */
export const STATUS_HEADING = words(['current(?:ly)?|latest|most recent|active|status|state'], '最新|최신');

/** What follows is a day that has not come yet. */
export const DEADLINE = onFirstUse(
  () =>
    `${START}(?:before|by|until|due|deadline|expires?|expiry|ETA|target|planned for|scheduled for|avant|bis|hasta|até)[^\\p{L}\\p{N}]{1,4}$`,
);

/** A heading over what orients a newcomer, if it says little more than this word. */
export const BASICS_HEADING = words(
  [
    'architecture|structure|layout|stack|setup|environment|commands?|paths?|locations|repos|repositories|workflows?|deployment|build',
    'database|infrastructure|accounts?|servers?|ports?|gotchas?|pitfalls?|lessons?|patterns?|checklist|decisions?|summary|context|goals?|config(?:uration)?|services|core|key|main|tools|testing|git|board|contacts|team',
    'architektur|umgebung|befehle|arquite[ck]tura|entorno|comandos|commandes|décisions|serveur|архитектура|команды',
  ],
  '架构|架構|结构|构成|構成|環境|环境|命令|核心|主要|핵심|주요|技术栈|コマンド|아키텍처|구조|환경|명령|경로|포트',
);

/** A heading over what was learnt or decided on some day, and holds from then on. */
export const LESSONS_HEADING = words(
  [
    'lessons?|learnings?|gotchas?|pitfalls?|decisions',
    'leçons|décisions|lektionen|entscheidungen|lecciones|decisiones|lições|decisões|уроки|решения',
  ],
  '教训|教訓|决策|決策|決定事項|교훈|결정',
);

/** A heading, or the name of a note, for a record of what happened. */
export const LOG = words(
  [
    '(?<!\\.)(?:change|work|dev)?logs?(?! \\p{L})|history(?! (?!of )\\p{L})|journal|diary|sessions?(?![ ?.]+\\p{L})|session (?:notes|summar\\p{L}+)|archives?',
    '^(?:old(?:er)?|past|earlier|previous|prior)|scratch|(?:bug ?)?fixes|recent (?:changes|work)|release notes',
    'historique|verlauf|historie|protokoll|historial|histórico|cronologia|geçmiş|история|журнал',
  ],
  '日志|日誌|历史|歷史|归档|履歴|作業ログ|이력|일지',
);

/** What follows limits or takes back what came before, so a summary must not end in front of it. */
export const QUALIFIER = words(
  [
    "but|however|except|unless|until|only|if|when|provided|otherwise|instead|though|although|yet|not|no|\\p{L}+n['’]t|without",
    'mais|sauf|seulement|si|pas|aber|außer|nur|nicht|kein\\p{L}*|wenn|pero|excepto|salvo|solo|sólo|mas|exceto|não|ma|tranne|non',
    'ama|ancak|hariç|sadece|değil|но|кроме|только|если|не',
  ],
  '但|除非|除了|不过|仅|只有|ただし|しかし|以外|단,|하지만|다만|제외',
);

/** A later remark that voids what an entry began by saying. */
export const RETRACTION = words([
  'no longer|reverted|rolled back|superseded|obsolete|outdated|(?:is|was|were|proved) (?:wrong|false)|turned out|(?:update|correction|edit)(?=[\\s*\\d()-]{0,16}:)',
]);

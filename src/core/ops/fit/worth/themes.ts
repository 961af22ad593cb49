// Words that are about the same thing, in the languages that indexes are most often written in. A theme is learnt as
// one, so a word that few indexes use still counts like the others.

const THEMES: Readonly<Record<string, string>> = {
  method: `checklist process workflow template how procedure style discipline safety habit approach methodology method
    instruction usage quick processus méthode prozess ablauf vorgehen checkliste proceso flujo instrucciones processo
    fluxo instruções процесс 流程 步骤 清单 手順 절차 방식`,
  places: `path location structure layout organization organisation directory directories folder stack command setup
    environment env infrastructure deploy deployment install git cli port host url account repo access chemins commandes
    struktur pfade befehle umgebung rutas estructura comandos entorno caminhos estrutura ambiente пути структура команды
    路径 目录 结构 命令 环境 部署 構成 環境 경로 구조 환경 배포`,
  project: `project overview context role identity purpose about team projet contexte projekt kontext proyecto contexto
    projeto progetto проект 项目 概述 概要 背景 개요`,
  traps: `gotcha pitfall anti mistake trap caveat quirk footgun false recurring known common warning silently blind piège
    fallstricke häufige bekannte trampa comunes conocidos armadilha comuns conhecidos грабли 陷阱 踩坑 常见 注意 함정 주의`,
  results: `metric count coverage stat statistic score result finding audit audited reviewed verified summary inventory
    benchmark analysis performance passing pass passed approved résultat ergebnis verifiziert resultado результаты
    结果 统计 結果 결과`,
  pointer: `see index reference link detail doc documentation voir siehe ver veja см 详见 索引 参考 参照 참조`,
  general: `every all any whenever before each first only default chaque avant jede jeder alle vor cada antes todos
    каждый перед 每次 所有 之前 毎回 모든`,
  person: `user operator owner want prefer like expect i my you your we our utilisateur nutzer benutzer usuario usuário
    пользователь 用户 用戶 사용`,
  contrast: 'not instead rather no t without vs pas sans nicht kein statt sin não sem non не без 不是 而非',
  duty: `must never always required require mandatory truth critical canonical standing hard negotiable permanent
    essential rule convention toujours obligatoire règle critique immer muss pflicht regeln siempre debe obligatorio
    obligatoria regla crítico crítica sempre deve obrigatório obrigatória regra всегда обязательно правила 必须 必須
    规则 规范 필수 항상 규칙`,
  story: `fix fixes fixed bug added removed renamed was were created changed updated moved replaced implemented now new had
    found became refactored migration migrated wired extracted corrigé ajouté behoben implementiert corregido implementado
    corrigido исправлено добавлено 修复 新增 实现 修正 追加 実装 수정 추가 구현`,
  later:
    'deferred future backlog roadmap idea planned later optional minor low legacy später futuro 未来 计划 今後 향후',
  part: `module component page service feature field function helper api endpoint route schema model ui dashboard system
    engine implementation logic integration modul módulo componente модуль 模块 组件 功能 機能 모듈 기능`,
  marked: '🔴 🔑 🔥 ⚠ 🚨 ❌ ⛔ ★ ⭐',
};

/** Chinese, Japanese and Korean are read two characters at a time, and any number is the same word. */
const WORD = /[\u3040-\u9FFF\uAC00-\uD7AF]+|[\u2600-\u2BFF\u{1F300}-\u{1FAFF}]|\d+|[a-z\u00C0-\u1FFF]+/gu;
const UNSPACED = /^[\u3040-\u9FFF\uAC00-\uD7AF]/;

let themeByWord: ReadonlyMap<string, string> | undefined;

/** The different words of a text, in lower case and without a plural's s. */
export function vocabularyOf(text: string): Set<string> {
  const found = new Set<string>();
  for (const word of text.toLowerCase().match(WORD) ?? []) {
    if (UNSPACED.test(word)) for (let at = 0; at === 0 || at < word.length - 1; at++) found.add(word.slice(at, at + 2));
    else found.add(word < 'a' ? '0' : word.length > 3 && word.endsWith('s') ? word.slice(0, -1) : word);
  }
  return found;
}

export function themesOf(vocabulary: ReadonlySet<string>): string[] {
  themeByWord ??= new Map(
    Object.entries(THEMES).flatMap(([theme, words]) => [...vocabularyOf(words)].map((word) => [word, theme] as const)),
  );
  return [...vocabulary].flatMap((word) => themeByWord?.get(word) ?? []);
}

const GLOBS = [
  '*.ts',
  '**/*.ts',
  'a/**',
  '/a/**',
  'b/*',
  'a/b/**',
  '{a,c}/*.{ts,js}',
  '**',
  '**/*',
  'X.TS',
  './a/*',
  '!y.js',
  'c/',
  'app/**',
];
const WORDS = [
  'tabs',
  'é',
  '漢字',
  '😀',
  'a\u200Bb',
  '<b>',
  '<system-reminder>',
  '&amp;',
  '*',
  '_',
  '`',
  '[',
  ']',
  '\\',
  '\t',
  '-->',
  '|',
];

/** Markdown made of the constructs that decide what Claude Code removes and imports. `target` gives import paths. */
export function randomMarkdown({ pick, some, maybe }, target) {
  const mention = () => `@${target()}${pick(['', '', '', '', '.', ',', ')', '#top', '?!', "'s"])}`;
  const word = () => (maybe(0.4) ? mention() : pick(WORDS));
  const inline = () =>
    some(1, 3, () =>
      pick([
        word,
        word,
        word,
        () => `**${word()}**`,
        () => `_${word()}_`,
        () => `\`${word()}\``,
        () => `\`x ${word()} y\``,
        () => `[${word()}](x)`,
        () => `![${word()}](x)`,
        () => `(${word()})`,
        () => `<!-- ${word()} -->`,
      ])(),
    ).join(' ');
  const indent = () => pick(['', '', '', ' ', '  ', '   ', '    ']);
  const block = () =>
    pick([
      inline,
      inline,
      () => `# ${inline()}`,
      () => `${inline()}\n${pick(['===', '---'])}`,
      () => some(1, 3, () => `${pick(['- ', '- ', '1. ', '  - ', '* '])}${inline()}`).join(pick(['\n', '\n', '\n\n'])),
      () => `> ${inline()}`,
      () => `> - ${inline()}`,
      () => `${indent()}<!-- ${word()} -->${pick(['', '', ' ', ` ${inline()}`])}`,
      () => `<!--\n${inline()}\n\n-->`,
      () => `\`\`\`\n${inline()}\n<!-- c -->\n\`\`\``,
      () => `    ${inline()}`,
      () => `${indent()}<div>\n${inline()}\n</div>`,
      () => `| a | b |\n|---|---|\n| ${word()} | c |`,
      () => '[ref]: x',
      () => '***',
    ])();
  const text = some(1, 5, () => block() + pick(['\n', '\n\n', '\n\n', '\n\n\n'])).join('');
  return pick(['', '', '', '\n']) + text + (maybe(0.03) ? '<!-- open\n' : '');
}

export function randomHeader({ pick, some }) {
  const globs = some(1, 3, () => pick(GLOBS));
  return pick([
    () => `---\npaths:\n${globs.map((glob) => `  - "${glob}"\n`).join('')}---\n`,
    () => `---\npaths:\n${globs.map((glob) => `  - '${glob}'\n`).join('')}---\n\n`,
    () => `---\npaths:\n${globs.map((glob) => `  - ${glob}\n`).join('')}---\n`,
    () => `---\npaths: ${globs.join(', ')}\n---\n`,
    () => `---\ndescription: Rule: be kind\npaths: ${JSON.stringify(globs)}\n---\n`,
    () => `---\nglobs: ${globs[0]}\n---\n`,
    () => `--- \ntitle: a --- b\n---\n`,
    () => `\n---\npaths: "${globs[0]}"\n---\n`,
  ])();
}

/** As some editor might save it. */
export function randomEncoding({ maybe }, text) {
  return (maybe(0.08) ? '\uFEFF' : '') + (maybe(0.15) ? text.replaceAll('\n', '\r\n') : text);
}

/** An index that is often near one limit or both. */
export function randomIndex(dice) {
  const { pick, some, between, maybe } = dice;
  const [lines, width] = pick([
    [between(0, 20), 30],
    [between(195, 205), 20],
    [between(95, 105), 235],
    [between(195, 260), 112],
    [2, 25_000],
  ]);
  const filler = pick(['x', 'x', '漢', '😀']);
  const entry = (at) =>
    maybe(0.03)
      ? pick(['', '<!-- c -->', '> quoted', '## Part', `- ${pick(WORDS)}`])
      : `- [N${at}](n.md) ${filler.repeat(between(width - 3, width + 3) / filler.length)}`;
  return randomEncoding(dice, `${maybe(0.15) ? randomHeader(dice) : ''}${some(lines, lines, entry).join('\n')}\n`);
}

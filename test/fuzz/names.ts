import fc from 'fast-check';

const PLAIN = ['a.md', 'b.md', 'sub', 'MEMORY.md', 'é.md', '部署.md', 'a b.md'];
const ODD = [
  ...[
    '',
    '.',
    '..',
    '...',
    '.. ',
    '.git',
    '.archive',
    '~',
    'outside',
    'o.md',
    'GIT~1',
    'A.MD',
    'A.md',
    'SUB',
    'e\u0301.md',
  ],
  ...[
    '%2e%2e',
    '%252e%252e',
    '..%2f',
    '%5c',
    '%00',
    '．．',
    '\0',
    'a.md\0',
    '\n.md',
    '\u001b[2J.md',
    '\uD800.md',
    '\u202E.md',
  ],
  ...['C:', 'C:a.md', '?', 'host', 'a.md:stream', 'a.md::$DATA', 'a.md.', 'a.md ', 'sub.', 'sub ', '"q".md', '*.md'],
  ...[
    'CON',
    'con.md',
    'NUL.txt',
    'aux',
    'COM1.md',
    'lpt¹.md',
    'CONIN$',
    'nul .md',
    '__proto__',
    `${'x'.repeat(300)}.md`,
  ],
];
/** The symlinks that a test on a real disk makes. */
const LINKS = ['out', 'out.md', 'dangling', 'dangling.md', 'loop'];

export const pathPart = fc.oneof(fc.constantFrom(...PLAIN), fc.constantFrom(...ODD, ...LINKS));

/** Relative paths, most of which are only one step from a good one. */
export const pathName = fc
  .tuple(
    fc.array(fc.tuple(pathPart, fc.constantFrom('/', '/', '/', '\\', '//')), { maxLength: 3, size: 'xsmall' }),
    pathPart,
  )
  .map(([folders, name]) => folders.flat().join('') + name);

export const noteText = fc
  .array(
    fc.constantFrom(
      ...[
        '- [A](a.md) — hook\n',
        '- [Up](../outside/o.md)\n',
        '- [Link](out.md)\n',
        '# Title\r\n',
        '\uFEFF',
        '\0',
        'Text.\n',
      ],
      ...[
        '---\nname: &a [*a]\n---\n',
        '---js\nthrow 1\n---\n',
        '<<<<<<< a\n=======\n>>>>>>> b\n',
        '```\n',
        '<!--',
        'data 3\ndone\n',
      ],
    ),
    { maxLength: 4 },
  )
  .map((parts) => parts.join(''));

/** Windows opens a device or a stream for these, or drops the name's end. */
export const NOT_A_WINDOWS_FILE = /\\(?:con|nul|aux|com1|lpt¹|conin\$) *(?:[.\\]|$)|[. ](?:\\|$)|..:|["*?]/i;

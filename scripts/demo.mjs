// An invented home folder in which every state of Memory Lens occurs.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const AREAS =
  'Checkout Search Billing Login Catalog Refunds Shipping Coupons Reviews Inventory Emails Exports Payouts Wishlist Tax Uploads'.split(
    ' ',
  );
const FACTS = [
  ['retries', 'project', 'back off after three tries'],
  ['fixtures', 'feedback', 'use real rows, never mocks'],
  ['dashboard', 'reference', 'latency is on the ops board'],
  ['rollout', 'project', 'behind a flag until March'],
  ['reviews', 'feedback', 'one change per pull request'],
  ['cache', 'project', 'expires after ten minutes'],
  ['runbook', 'reference', 'restart steps are in the wiki'],
  ['wording', 'user', 'prefers short, plain messages'],
  ['migrations', 'feedback', 'always write the way back'],
  ['time zones', 'project', 'stored in UTC, shown locally'],
  ['limits', 'project', 'fifty requests a minute'],
  ['logging', 'feedback', 'never log card numbers'],
  ['owner', 'reference', 'ask the platform team first'],
  ['deploys', 'project', 'staging first, never on Fridays'],
];

const PROJECT_FILES = {
  'CLAUDE.md':
    '# Shop\n\nA storefront and its API.\n\n- Run `npm test` before each commit.\n- Follow @docs/conventions.md.\n- Scripts are listed in @package.json, with their purpose.\n\n<!-- This comment never reaches the model. -->\n',
  'CLAUDE.local.md': 'My database runs on port 5433.\n',
  'AGENTS.md': '# Shop\n\nNotes for other coding agents.\n',
  'package.json': '{ "scripts": { "test": "node --test" } }\n',
  'docs/conventions.md': '# Conventions\n\nMoney is kept in cents. Terms are in @glossary.md.\n',
  'docs/glossary.md': '# Glossary\n\nA basket becomes an order once it is paid.\n',
  '.claude/settings.json': '{ "claudeMdExcludes": ["**/vendor/**"] }\n',
  '.claude/settings.local.json': '{\n  // My own settings\n  "autoMemoryEnabled": true\n}\n',
  '.claude/rules/sql.md': '---\npaths:\n  - "**/*.sql"\n---\n\nEvery migration has a way back.\n',
  '.claude/rules/types.md': '---\npaths:\n  - "**/*.ts"\n---\n\nAnnotate exported functions.\n',
  '.claude/rules/css.md': '---\nglobs: "*.css"\n---\n\nUse the design tokens.\n',
  '.claude/agents/reviewer.md':
    '---\nname: reviewer\ndescription: Reviews changes\nmemory: project\n---\n\nReview the change.\n',
  '.claude/agent-memory/reviewer/MEMORY.md': '- [Flaky tests](flaky-tests.md) — rerun once before blaming the change\n',
  '.claude/agent-memory/reviewer/flaky-tests.md': note(
    'flaky-tests',
    'project',
    'Rerun once before blaming the change',
  ),
  'api/CLAUDE.md': '# API\n\nValidate every request body.\n',
  'api/schema.sql': 'create table orders (id integer);\n',
  'web/shop.css': 'body { margin: 0; }\n',
  'api/orders.ts': 'export const orders: string[] = [];\n',
  'web/CLAUDE.md': `# Storefront\n\n${entries(220)
    .map(({ title, hook }) => `- ${title}: ${hook}.\n`)
    .join('')}`,
  'vendor/charts/CLAUDE.md': '# Charts\n\nInstructions of a vendored library.\n',
  '.git/HEAD': 'ref: refs/heads/main\n',
};

/** Writes the home under `dir`, which must be a real path. Returns the home, the project to open and its memory. */
export function writeDemo(dir) {
  const home = join(dir, 'home');
  const write = (folder, files) => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
  };
  const projectAt = (name) => join(home, 'code', name);
  const memoryOf = (name) => join(home, '.claude', 'projects', projectAt(name).replace(/[^A-Za-z0-9]/g, '-'), 'memory');

  const { 'MEMORY.md': _, ...withoutIndex } = memory(4);
  const { 'login-rollout.md': __, ...withoutNote } = memory(9);
  const memories = {
    shop: memory(215),
    handbook: memory(90, ', as agreed after a long discussion of the alternatives'.repeat(5)),
    'mobile.app': memory(186),
    blog: withoutNote,
    dotfiles: memory(6),
    scripts: withoutIndex,
    forgotten: memory(3),
  };
  const known = Object.keys(memories).filter((name) => name !== 'forgotten');
  for (const [name, files] of Object.entries(memories)) write(memoryOf(name), files);
  for (const name of known) mkdirSync(projectAt(name), { recursive: true });
  write(projectAt('shop'), PROJECT_FILES);
  write(home, {
    '.claude/CLAUDE.md': '# My preferences\n\n- Answer briefly.\n- Use metric units.\n',
    '.claude.json': JSON.stringify({ projects: Object.fromEntries(known.map((name) => [projectAt(name), {}])) }),
  });
  return { home, project: projectAt('shop'), memoryDir: memoryOf('shop') };
}

function entries(count) {
  return Array.from({ length: count }, (_, at) => {
    const [topic, type, hook] = FACTS[((at % AREAS.length) + Math.floor(at / AREAS.length)) % FACTS.length];
    const title = `${AREAS[at % AREAS.length]} ${topic}`;
    return { title, name: title.toLowerCase().replaceAll(' ', '-'), type, hook };
  });
}

function note(name, type, description) {
  return `---\nname: ${name}\ndescription: ${description}\nmetadata:\n  type: ${type}\n---\n\n${description}.\n\n**Why:** It went wrong once.\n`;
}

function memory(count, tail = '') {
  const list = entries(count);
  const index = list.map(({ title, name, hook }) => `- [${title}](${name}.md) — ${hook}${tail}\n`).join('');
  const notes = list.map(({ title, name, type, hook }) => [`${name}.md`, note(name, type, `${title} - ${hook}`)]);
  return { 'MEMORY.md': `# Memory\n\n${index}`, ...Object.fromEntries(notes) };
}

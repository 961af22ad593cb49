// Runs the real Claude Code on a case, against a loopback mock of its API. Needs Linux, unshare, ip, mount and git.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { AS_ROOT } from '../../scripts/programs.mjs';
import { expand, materialize } from './caseFormat.mjs';

const SELF = fileURLToPath(import.meta.url);
export const MANAGED = '/etc/claude-code'; // a case's `managed/` folder is mounted here, privately
const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin';

function stream(res, model, block) {
  const tool = block.type === 'tool_use';
  const events = [
    {
      type: 'message_start',
      message: {
        id: `msg_${block.id ?? 'end'}`,
        type: 'message',
        role: 'assistant',
        model,
        content: [],
        stop_reason: null,
        usage: { input_tokens: 1, output_tokens: 1 },
      },
    },
    {
      type: 'content_block_start',
      index: 0,
      content_block: tool ? { ...block, input: {} } : { type: 'text', text: '' },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: tool
        ? { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }
        : { type: 'text_delta', text: block.text },
    },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ];
  res.writeHead(200, { 'content-type': 'text/event-stream' });
  res.end(events.map((e) => `event: ${e.type}\ndata: ${JSON.stringify(e)}\n\n`).join(''));
}

// Claude Code takes rules in raw directory order, which differs between file systems. On tmpfs
// that order follows the last rename, so every folder can be made to list in byte order.
function sortListings(dir) {
  const listing = () => {
    const handle = fs.opendirSync(dir);
    const names = [];
    for (let e = handle.readSync(); e; e = handle.readSync()) names.push(e.name);
    handle.closeSync();
    return names;
  };
  const sorted = listing().sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  for (const order of [sorted.toReversed(), sorted]) {
    if (isDeepStrictEqual(listing(), sorted)) break;
    for (const name of order) {
      fs.renameSync(path.join(dir, name), path.join(dir, '.moving'));
      fs.renameSync(path.join(dir, '.moving'), path.join(dir, name));
    }
  }
  if (!isDeepStrictEqual(listing(), sorted)) throw new Error(`cannot fix the listing order of ${dir}`);
  for (const name of sorted) {
    if (name !== '.git' && fs.lstatSync(path.join(dir, name)).isDirectory()) sortListings(path.join(dir, name));
  }
}

// Runs inside fresh network and mount namespaces: only loopback exists, and mounts are private.
async function inner(specFile) {
  let spec = JSON.parse(fs.readFileSync(specFile, 'utf8'));
  for (const ns of ['net', 'mnt']) {
    if (fs.readlinkSync(`/proc/self/ns/${ns}`) === spec.outer[ns]) throw new Error(`not in a private ${ns} namespace`);
  }
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
  fs.mkdirSync(spec.root);
  if (!spec.keep) execFileSync('mount', ['-t', 'tmpfs', 'tmpfs', spec.root]);
  spec = { ...spec, ...materialize(spec.case, spec.root) };
  if (!spec.keep) sortListings(spec.root);
  const hasManaged = fs.existsSync(spec.managed);
  if (hasManaged && !fs.existsSync(MANAGED)) {
    const layer = path.join(spec.work, 'etc');
    fs.mkdirSync(path.join(layer, path.basename(MANAGED)), { recursive: true });
    execFileSync('mount', ['-t', 'overlay', 'overlay', '-o', `lowerdir=${layer}:/etc`, '/etc']); // read-only
  }
  if (hasManaged) execFileSync('mount', ['--bind', spec.managed, MANAGED]);
  else if (fs.existsSync(MANAGED)) execFileSync('mount', ['-t', 'tmpfs', 'tmpfs', MANAGED]);

  const result = { ...(await converse(spec)), ...readTranscript(spec) };
  fs.writeFileSync(path.join(spec.work, 'result.json'), JSON.stringify(result));
  process.exit(0);
}

/** One run of `bin`, in which the mock makes each of `calls` in turn. The caller sees to it that only loopback exists. */
export async function converse(spec) {
  const requests = [];
  let step = 0;
  const server = http.createServer((req, res) => {
    const chunks = [];
    req.on('data', (d) => chunks.push(d));
    req.on('end', () => {
      if (req.method !== 'POST' || req.url.split('?')[0] !== '/v1/messages') return res.writeHead(404).end();
      const body = JSON.parse(Buffer.concat(chunks).toString('utf8'));
      const main = body.tools?.length > 0; // side requests (titles and the like) carry no tools
      if (main) requests.push(body);
      const call = main && spec.calls[step++];
      stream(res, body.model, call ? { type: 'tool_use', id: `toolu_${step}`, ...call } : { type: 'text', text: 'ok' });
    });
  });
  await new Promise((ok) => server.listen(0, '127.0.0.1', ok));
  const child = spawn(spec.bin, ['-p', spec.prompt, ...spec.args], {
    cwd: spec.cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 90_000,
    env: {
      PATH: SYSTEM_PATH,
      HOME: spec.home,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      ...spec.env,
      ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    },
  });
  let output = '';
  for (const s of [child.stdout, child.stderr]) s.on('data', (d) => (output += d));
  const code = await new Promise((ok, fail) => child.on('close', ok).on('error', fail));
  server.close();
  return { code, output, requests };
}

/**
 * Runs the CLI once and returns {root, code, output, requests, transcript, transcriptPath}. For exploration, options are:
 * calls (tool calls for the mock to make, instead of the case's `touch`), prompt, keep (leave the root on disk,
 * in the disk's own listing order).
 */
export async function runRaw(c, { calls, prompt = 'hi', keep = false } = {}) {
  const bin = process.env.CLAUDE_BIN && path.resolve(process.env.CLAUDE_BIN);
  if (!bin) throw new Error('set CLAUDE_BIN to the Claude Code binary');
  const base = process.env.ORACLE_TMP ?? os.tmpdir();
  fs.mkdirSync(base, { recursive: true });
  const work = fs.realpathSync(fs.mkdtempSync(path.join(base, 'o-')));
  try {
    if (/[^\w./-]/.test(work))
      throw new Error(`${work} cannot stand in an import or a glob: set ORACLE_TMP to a plain path`);
    for (let dir = work; dir !== path.dirname(dir); dir = path.dirname(dir)) {
      for (const name of ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude', '.git']) {
        const p = path.join(path.dirname(dir), name);
        if (fs.existsSync(p)) throw new Error(`${p} would leak into the case: set ORACLE_TMP to a clean folder`);
      }
    }
    const root = path.join(work, 'r');
    calls ??= (c.touch ?? []).map((rel) => ({ name: 'Read', input: { file_path: `{{root}}/${rel}` } }));
    const outer = { net: fs.readlinkSync('/proc/self/ns/net'), mnt: fs.readlinkSync('/proc/self/ns/mnt') };
    const specFile = path.join(work, 'spec.json');
    fs.writeFileSync(
      specFile,
      JSON.stringify({
        case: c,
        root,
        bin,
        work,
        outer,
        keep,
        prompt,
        calls: JSON.parse(expand(JSON.stringify(calls), root)),
      }),
    );
    const flags = ['--net', '--mount', '--propagation', 'private', ...AS_ROOT];
    const child = spawn('unshare', [...flags, process.execPath, SELF, '--inner', specFile], {
      stdio: ['ignore', 'ignore', 'inherit'],
      env: { PATH: SYSTEM_PATH },
    });
    const code = await new Promise((ok, fail) => child.on('close', ok).on('error', fail));
    if (code !== 0) throw new Error(`sandboxed run failed (${code})`);
    return { root, ...JSON.parse(fs.readFileSync(path.join(work, 'result.json'), 'utf8')) };
  } finally {
    if (!keep) fs.rmSync(work, { recursive: true, force: true });
  }
}

function readTranscript(m) {
  const projects = path.join(path.resolve(m.cwd, m.env.CLAUDE_CONFIG_DIR ?? path.join(m.home, '.claude')), 'projects');
  const names = fs.existsSync(projects) ? fs.readdirSync(projects, { recursive: true }) : [];
  const name = names.find((f) => f.endsWith('.jsonl') && f.split(path.sep).length === 2);
  if (!name) return { transcript: [] };
  const transcriptPath = path.join(projects, name);
  const lines = fs.readFileSync(transcriptPath, 'utf8').split('\n').filter(Boolean);
  return { transcript: lines.map((line) => JSON.parse(line)), transcriptPath };
}

if (process.argv[2] === '--inner') await inner(process.argv[3]);

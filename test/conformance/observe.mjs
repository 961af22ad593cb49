// Reads what Claude Code loaded from the requests that it sent.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { slug, storedText } from './caseFormat.mjs';
import { MANAGED, runRaw } from './sandbox.mjs';

const KINDS = [
  [/managed/, 'managed'],
  [/auto-memory/, 'auto'],
  [/global/, 'user'],
  [/private project/, 'local'],
  [/^project/, 'project'],
];
const textsOf = ({ content }) =>
  typeof content === 'string' ? [content] : content.filter((b) => b.type === 'text').map((b) => b.text);
const unwrap = (t) => /^<system-reminder>\n([\s\S]*)\n<\/system-reminder>\n?$/.exec(t)?.[1];

/** Launch files exactly as they stand in the first request (auto memory still quoted). */
export function wireLaunch(request) {
  return textsOf(request.messages[0]).flatMap((t) => {
    const parts = (unwrap(t) ?? '').split(/\n\nContents of ((?:\/|<)[^\n]*) \(([^()\n]*)\):\n\n/);
    const files = [];
    for (let i = 1; i < parts.length; i += 3) {
      const kind = KINDS.find(([re]) => re.test(parts[i + 1]))?.[1];
      if (!kind) throw new Error(`unknown kind label: ${parts[i + 1]}`);
      files.push({ path: parts[i], kind, text: parts[i + 2] });
    }
    return files;
  });
}

/** Files delivered after tool calls, exactly as they stand in the last request. */
export function wireOnDemand(request) {
  let step = -1;
  return request.messages.slice(1).flatMap((message) => {
    if (message.role === 'assistant') step++;
    if (message.role === 'assistant' || step < 0) return [];
    return textsOf(message).flatMap((t) => {
      // One file per reminder block; nested AGENTS.md files arrive together, as hook context.
      const hooked = /^[^\n]*? context: (Contents of \/[\s\S]*)$/.exec(t)?.[1];
      const parts = `\n${hooked ?? unwrap(t) ?? ''}`.split(
        hooked ? /\nContents of (\/[^\n]*):\n\n/ : /^\nContents of (\/[^\n]*?)(?: \(in its worktree [^\n]*\))?:\n\n/,
      );
      const files = [];
      for (let i = 1; i < parts.length; i += 2)
        files.push({ path: parts[i], text: parts[i + 1], step, hooked: Boolean(hooked) });
      return files;
    });
  });
}

export function wireMemoryDir(request) {
  const system = request.system.map((b) => b.text).join('\n');
  return /memory[^`\n]* at `(\/[^`\n]*?)\/?`/.exec(system)?.[1] ?? null;
}

/** Removes the lead-in, the "> " on every line and the closing warning from the auto memory index. */
function unquote(wire) {
  const lines = wire.slice(wire.indexOf('\n\n> ') + 2).split('\n');
  if (!lines.every((l) => l.startsWith('> '))) throw new Error('auto memory is not quoted the way this tool expects');
  const truncated = lines.at(-2) === '> ' && lines.at(-1).startsWith('> WARNING: MEMORY.md ');
  return { text: (truncated ? lines.slice(0, -2) : lines).map((l) => l.slice(2)).join('\n'), truncated };
}

/** The `expect` of a case, from `run` or from a new run of the real CLI. */
export async function observe(c, run) {
  const { root, code, output, requests, transcript } = run ?? (await runRaw(c));
  const touch = c.touch ?? [];
  if (code !== 0 || requests.length !== touch.length + 1)
    throw new Error(`exit ${code}, ${requests.length} requests: ${output.slice(0, 500)}`);
  const last = requests.at(-1);
  const refused = last.messages.flatMap((m) => (Array.isArray(m.content) ? m.content : [])).find((b) => b.is_error);
  if (refused) throw new Error(`a Read failed: ${JSON.stringify(refused.content)}`);

  const dirs = new Set();
  for (let rel of [c.cwd, ...Object.values(c.symlinks ?? {}), ...(c.git?.repos ?? []), ...(c.git?.bare ?? [])]) {
    for (; rel !== '.'; rel = path.dirname(rel)) dirs.add(rel);
  }
  const portable = (s) => {
    for (const rel of dirs) s = s.replaceAll(`/${slug(path.join(root, rel))}/`, () => `/{{slug:${rel}}}/`);
    if (s.includes(slug(root))) throw new Error(`unexplained project folder name in ${s}`);
    return s.replaceAll(root, '{{root}}');
  };
  const relative = (p) =>
    portable(p.startsWith(`${MANAGED}/`) ? `managed${p.slice(MANAGED.length)}` : p).replace('{{root}}/', '');
  const entry = (p, kind, text, more) => ({ path: relative(p), kind, text: storedText(portable(text)), ...more });

  // The request is the evidence. The transcript is a check on its parsing, and names the on-demand kinds.
  const attachments = transcript.flatMap((row) => row.attachment ?? []);
  const launch = wireLaunch(requests[0]);
  const logged = attachments.find((a) => a.type === 'instructions')?.files ?? [];
  if (
    !isDeepStrictEqual(
      launch.map((f) => f.path),
      logged.map((f) => f.path),
    )
  )
    throw new Error('request and transcript list different files');
  const nested = attachments.filter((a) => a.type === 'nested_memory');
  const onDemand = wireOnDemand(last);
  if (nested.some((a) => !onDemand.some((f) => f.path === a.path)))
    throw new Error('an on-demand file of the transcript was not found in the request');
  const kindOf = ({ path, hooked }) =>
    hooked ? 'project' : nested.find((a) => a.path === path).content.type.toLowerCase();
  const memoryDir = wireMemoryDir(requests[0]);
  return {
    launch: launch.map((f) => {
      const { text, truncated } = f.kind === 'auto' ? unquote(f.text) : f;
      return entry(f.path, f.kind, text, truncated && { truncated });
    }),
    ...(c.touch && {
      onDemand: onDemand.map((f) => {
        const text = f.text.replace(/\n\n> [^\n]* Read on \/[^\n]* offset=\d+[^\n]*$/, ''); // the notice after a cut
        return entry(f.path, kindOf(f), text, {
          ...(text !== f.text && { truncated: true }),
          after: touch[f.step],
        });
      }),
    }),
    memoryDir: memoryDir && relative(`${memoryDir}/`).slice(0, -1),
  };
}

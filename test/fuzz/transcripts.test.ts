import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { byTranscript } from '../../src/core/history/authorship';
import { Paths } from '../../src/core/text/paths';
import { Activity } from '../../src/core/transcripts/activity';
import { compare } from '../../src/core/transcripts/comparison';
import { Loaded } from '../../src/core/transcripts/loaded';
import { hashOf } from '../../src/host/hash';
import { claudeIn } from '../../src/host/history/authors';
import { Entry } from '../../src/host/history/formats';
import { effort } from '../support/effort';
import { HOME, lookAt, MEMORY, NOW, PROJECT } from '../support/memoryDisk';

const paths = new Paths('linux');
const NOTE = `${MEMORY}/a.md`;

/** Mostly the shape that Claude Code writes, and now and then any JSON at all. */
const loosely = (shape) => fc.oneof({ arbitrary: shape, weight: 12 }, fc.jsonValue({ maxDepth: 1 }));
const oneOf = (...values) => loosely(fc.constantFrom(...values));
const listOf = (item) => loosely(fc.array(item, { minLength: 1, maxLength: 3 }));
const fields = (model) => loosely(fc.record(model));

const path = oneOf(NOTE, NOTE, `${PROJECT}/CLAUDE.md`, `${PROJECT}/sub/CLAUDE.md`, 'a.md', '', '\0.md', '/');
const text = oneOf('', 'One.', '@sub/CLAUDE.md', '$& $1', 'A\n\n> WARNING: MEMORY.md is cut', 'Contents of /x:\n\ny');
const id = oneOf('t1', 't1', 't2', '');
const words = ['rm', 'mv', 'cat', 'cd', 'sed -i', NOTE, 'a.md', '>', '&&', '||', ';', '"', "'", '<<E\n', '~', '$HOME/'];
const input = fields({
  file_path: path,
  content: text,
  command: loosely(fc.array(fc.constantFrom(...words)).map((all) => all.join(' '))),
});
const tool = oneOf('Read', 'Write', 'Write', 'Edit', 'Bash', 'constructor', '__proto__');
const common = {
  cwd: oneOf(PROJECT, PROJECT, 'relative', ''),
  timestamp: oneOf(...Array(3).fill(new Date(NOW).toISOString()), '+275760-09-13T00:00:00Z', '-000001-01-01', 'soon'),
};
const row = fc.oneof(
  fields({
    ...common,
    type: oneOf('assistant'),
    message: fields({ content: listOf(fields({ type: oneOf('tool_use'), id, name: tool, input })) }),
  }),
  fields({
    ...common,
    type: oneOf('user'),
    message: fields({ content: listOf(fields({ type: oneOf('tool_result', 'text'), tool_use_id: id, text })) }),
    toolUseResult: fields({ originalFile: text, oldString: text, newString: text, replaceAll: fc.boolean() }),
  }),
  fields({
    ...common,
    attachment: fields({
      type: oneOf('instructions', 'nested_memory', 'hook_additional_context', 'model', 'environment'),
      hookEvent: oneOf('PostToolUse'),
      files: listOf(fields({ path, type: oneOf('AutoMem', 'Project'), content: text })),
      path,
      content: fc.oneof(fields({ content: text }), listOf(text)),
    }),
  }),
);
const lines = fc.array(row.map(JSON.stringify), { maxLength: 10, size: 'max' });
/** A row that a crash has cut off is no JSON. */
const torn = fc.tuple(fc.record(common), fc.nat(20)).map(([value, length]) => JSON.stringify(value).slice(0, length));

function readAll(all) {
  const [activity, loaded] = [new Activity('talk', { paths, home: HOME, hash: hashOf }), new Loaded()];
  activity.take(all);
  loaded.take(all);
  return { deeds: [...activity.deeds], loaded };
}

test('torn rows, CRLF and a BOM change nothing that is learned from the others', () => {
  const property = fc.property(lines, torn, (all, fragment) => {
    const messy = all.flatMap((line, at) => [`${at === 0 ? '\uFEFF' : ''}${line}\r`, fragment]);
    expect(readAll(messy)).toEqual(readAll(all));
  });
  fc.assert(property, effort(150));
});

test('a deed has an absolute path, and an author that it shows can be stored', () => {
  const property = fc.property(lines, (all) => {
    const { deeds } = readAll(all);
    expect(deeds.filter((deed) => !paths.isAbsolute(deed.path))).toEqual([]);
    for (const written of [NOW, undefined]) {
      const digests = () => ({ after: hashOf('One.') });
      const evidence = byTranscript(paths, { path: NOTE, since: -Infinity, found: NOW, written, digests }, deeds);
      if (evidence) v.assert(Entry.entries.claude, claudeIn(evidence, 'transcript').claude);
    }
  });
  fc.assert(property, effort(400));
});

test('a comparison has each file that either side has, and never calls two texts the same that differ', () => {
  const context = lookAt({ 'CLAUDE.md': 'One.', 'sub/CLAUDE.md': 'Two.' }).context(PROJECT);
  const property = fc.property(lines, (all) => {
    const { loaded } = readAll(all);
    const compared = compare(context, loaded, () => 0);
    const named = [...context.launch, ...(loaded.launch ?? []), ...loaded.onDemand.values()].map((file) => file.path);
    expect(compared.map((file) => file.path)).toEqual(expect.arrayContaining(named));
    expect(compared.filter((file) => file.verdict === 'same' && file.loaded !== file.predicted)).toEqual([]);
  });
  fc.assert(property, effort(200));
});

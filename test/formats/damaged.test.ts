import { expect, test } from 'vitest';
import { withClient } from '../../scripts/mcpClient.mjs';
import { writeTree } from '../support/scratch';
import { withSample } from './thaw';

const APPROVALS = '.memlens/approvals.json';
const NEW_NOTE = ['note', 'new', 'Post', '--project', '../blog', '--write'];

test.each([
  ['it is not valid JSON', '{"format": 1, "approved": [{"project": "/a", "memoryDir'],
  ['"approved.0.memoryDir" is missing', '{"format": 1, "approved": [{"project": "/a"}]}'],
  ['"format" is missing', ''],
])('approvals are named and left as they are if %s', (cause, text) =>
  withSample('0.5.0', ({ home, run, read }) => {
    writeTree(home, { [APPROVALS]: text });
    const refused = { status: 2, stderr: expect.stringContaining(`approvals.json cannot be read, because ${cause}`) };
    expect([run(NEW_NOTE), run(['approve', '../blog', '--write']), read(APPROVALS)]).toMatchObject([
      refused,
      refused,
      text,
    ]);
  }),
);

test('damaged approvals stop only the projects that need one, until they are deleted and given again', () =>
  withSample('0.5.0', async ({ home, run, remove }) => {
    writeTree(home, { [APPROVALS]: '{' });
    expect(run(['note', 'new', 'Post', '--write']).status).toBe(0);
    const { notice } = await withClient({ cwd: `${home}/blog`, env: { HOME: home } }, ({ call }) =>
      call('memory_recent'),
    );
    expect(notice).toContain('approvals.json cannot be read');
    remove(`${home}/${APPROVALS}`);
    expect([run(['approve', '../blog', '--write']).status, run(NEW_NOTE).status]).toEqual([0, 0]);
  }));

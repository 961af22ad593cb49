import { estimateTokens, tokenLabel } from '../text/figures';
import { withLf } from '../text/spans';
import type { Check } from './check';
import { type Loaded, loadedFiles, Said } from './together';

export const loadedTwice: Check = {
  id: 'loaded-twice',
  severity: 'warning',
  summary: 'Two files that load together have the same text.',
  brief: 'loads twice',
  *run({ context }) {
    if (!context) return;
    const said = new Said<Loaded>(context.world.paths);
    for (const file of loadedFiles(context)) {
      const text = context.world.parser.remember(wordsOf, file.source, () => wordsOf(file.text));
      if (text === '') continue;
      const twin = said.by(file)(text, file);
      if (!twin) continue;
      const other =
        twin.path === file.path ? 'arrives by two routes' : `has the same text as ${context.label(twin.path)}`;
      yield {
        path: file.path,
        message: `${context.label(file.path)} ${other}, so Claude gets it twice (${tokenLabel(estimateTokens(text))} more).`,
      };
    }
  },
};

/** Empty for a file that is little more than an import. Each package's reads the same, and means another file. */
function wordsOf(text: string): string {
  const isStub = !/\p{L}/u.test(text.replace(/^#.*|@\S+/gm, '')) || (/(?:^|\s)@\w/.test(text) && text.length < 200);
  return isStub ? '' : withLf(text);
}

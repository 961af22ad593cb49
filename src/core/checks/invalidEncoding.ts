import type { Content } from '../model/world';
import type { Parser } from '../text/parser';
import { type Check, lineAround } from './check';

export const invalidEncoding: Check = {
  id: 'invalid-encoding',
  severity: 'warning',
  summary: 'A file is not UTF-8 text, so Claude gets it garbled.',
  brief: 'not UTF-8',
  *run({ documents, world }) {
    for (const { path, content } of documents) {
      const fault = faultIn(content, world.parser);
      if (fault) yield { path, range: lineAround(content.text, fault.offset), message: fault.message };
    }
  },
};

function faultIn({ text, validUtf8, utf16 }: Content, parser: Parser): { offset: number; message: string } | undefined {
  if (utf16 !== undefined || /^\uFFFD\uFFFD\0/.test(text)) {
    return {
      offset: 0,
      message: 'This file is saved as UTF-16. Claude Code reads it as UTF-8 and gets garbled text. Save it as UTF-8.',
    };
  }
  if (parser.remember(faultIn, text, () => text.includes('\0'))) {
    return {
      offset: text.indexOf('\0'),
      message: 'This file holds binary data (NUL bytes), which Claude Code reads as if it were text.',
    };
  }
  if (validUtf8) return undefined;
  return {
    offset: text.indexOf('\uFFFD'),
    message:
      'This file is not valid UTF-8. Claude gets \uFFFD in place of each bad byte, first on this line. Save it as UTF-8.',
  };
}

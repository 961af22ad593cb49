/** A comment in a rule is the user's own. So that a rule can still hold the text of one, the list writes that as `<\!--`. */

const CODE = /(?<!`)(`+)(?!`)[\s\S]{1,5000}?(?<!`)\1(?!`)/.source;
const OPENING = new RegExp(`${CODE}|<(?=\\\\*!--)`, 'g');
const WRITTEN = new RegExp(`${CODE}|(\\n? {0,20}<!--[\\s\\S]{0,5000}?-->)|<\\\\(?=\\\\*!--)`, 'g');

export function escapeComments(item: string): string {
  return item.includes('!--') ? item.replace(OPENING, (match, ticks?: string) => (ticks ? match : '<\\')) : item;
}

export function takeComments(item: string): { rest: string; comments: string[] } {
  const comments: string[] = [];
  const rest = item.includes('!--')
    ? item.replace(WRITTEN, (match, ticks?: string, comment?: string) => {
        if (comment) comments.push(comment.trim());
        return ticks ? match : comment ? '' : '<';
      })
    : item;
  return { rest: rest.trim(), comments };
}

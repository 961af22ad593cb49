import type { GraphNote } from '../protocol/contextPage';
import { html, type Mark, roam } from './elements';

const MAX_FOUND = 50;

/** Outlasts a redraw. */
let filter = '';

/** Dims the notes that do not match, and lists those that do. */
export function finder(notes: readonly GraphNote[], marks: readonly Mark[]): HTMLElement {
  const input = html('input', {
    type: 'search',
    placeholder: 'Find a note, or type "orphan"',
    'aria-label': 'Find a note',
    'data-key': 'finder',
    value: filter,
  });
  const found = html('div', { class: 'found', role: 'group', 'aria-label': 'Notes that match' });
  const show = (): void => {
    filter = input.value;
    const words = filter.trim().toLowerCase();
    const matches = ({ label }: Mark): boolean => label.toLowerCase().includes(words);
    for (const mark of marks) mark.element.classList.toggle('dimmed', !matches(mark));
    const hits =
      words === ''
        ? []
        : marks.flatMap((mark, at) =>
            matches(mark) ? { ...mark, element: html('span', { class: 'link' }, notes[at]?.name) } : [],
          );
    const shown = hits.slice(0, MAX_FOUND);
    const rest =
      words !== '' && hits.length === 0
        ? 'No note matches.'
        : hits.length > shown.length
          ? `and ${hits.length - shown.length} more`
          : '';
    roam(shown);
    found.replaceChildren(
      ...shown.map(({ element }) => element),
      html('span', { class: 'muted', role: 'status' }, rest),
    );
  };
  input.addEventListener('input', show);
  show();
  return html('div', {}, input, found);
}

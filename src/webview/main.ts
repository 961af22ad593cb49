import type { ContextPage, PageMessage } from '../protocol/contextPage';
import { budgetsSection, memorySection, sourcesSection } from './bars';
import { editor, html } from './elements';
import { graphSection } from './graph';
import { growthSection } from './growth';

const RESIZE_MILLISECONDS = 150;

const main = document.querySelector('main') ?? document.body;
/** Null while the server is not running. */
let page: ContextPage | null | undefined;
let drawnWidth = 0;
let resizing: ReturnType<typeof setTimeout> | undefined;

function draw(): void {
  const focused = document.activeElement?.getAttribute('data-key');
  const scroll = editor.getState()?.scroll ?? 0;
  drawnWidth = main.clientWidth;
  main.replaceChildren(
    html('h1', {}, 'Context', page ? html('span', { class: 'muted' }, ` of ${page.label}`) : undefined),
    ...(page
      ? [
          sourcesSection(page),
          html('div', { class: 'pair' }, budgetsSection(page.budgets), memorySection(page)),
          growthSection(page, drawnWidth),
          graphSection(page, drawnWidth),
        ]
      : [
          html(
            'p',
            { role: 'status' },
            page === null ? 'Memory Lens has stopped. Run "Memory Lens: Restart".' : 'Reading…',
          ),
        ]),
  );
  const again = [...main.querySelectorAll<HTMLElement>('[data-key]')].find(({ dataset }) => dataset.key === focused);
  if (document.hasFocus()) again?.focus({ preventScroll: true });
  if (page) window.scrollTo(0, scroll);
}

window.addEventListener('message', ({ data }: MessageEvent<ContextPage | null>) => {
  page = data;
  draw();
});
window.addEventListener('scroll', () => page && editor.setState({ scroll: window.scrollY }));
new ResizeObserver(() => {
  clearTimeout(resizing);
  if (main.clientWidth !== drawnWidth) resizing = setTimeout(draw, RESIZE_MILLISECONDS);
}).observe(main);
draw();
editor.postMessage({ type: 'ready' } satisfies PageMessage);

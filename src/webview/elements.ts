import type { PageMessage } from '../protocol/contextPage';
import type { Target } from '../protocol/rows';

type Attributes = Readonly<Record<string, string | number | undefined>>;
/** A string becomes a text node, so no text of a file is ever read as markup. */
type Child = Node | string | false | undefined;

export const editor = acquireVsCodeApi<{ scroll: number }>();

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function section(title: string, summary: string, ...children: Child[]): HTMLElement {
  return html(
    'section',
    { 'aria-label': title },
    html('h2', {}, title),
    html('p', { class: 'summary' }, summary),
    ...children,
  );
}

export function opening(target: Target | undefined): PageMessage {
  return target ? { type: 'open', target } : { type: 'loaded' };
}

/** `key` finds the same button again after a redraw. */
export function button(
  key: string,
  message: PageMessage,
  attributes: Attributes,
  ...children: Child[]
): HTMLButtonElement {
  const element = html('button', { type: 'button', 'data-key': key, ...attributes }, ...children);
  element.addEventListener('click', () => editor.postMessage(message));
  return element;
}

export interface Mark {
  readonly element: HTMLElement | SVGElement;
  readonly label: string;
  readonly message: PageMessage;
}

/** Makes many marks one stop of the Tab key. Arrows go from one to the next, Enter opens, and `caption` names it. */
export function roam(marks: readonly Mark[], caption?: HTMLElement, onActive?: (at: number | undefined) => void): void {
  let stop = 0;
  const activate = (at: number | undefined): void => {
    if (caption && at !== undefined) caption.textContent = marks[at]?.label ?? '';
    onActive?.(at);
  };
  for (const [at, { element, label, message }] of marks.entries()) {
    filled(element, { role: 'button', tabindex: at === 0 ? 0 : -1, 'aria-label': label }, []);
    const on = (type: string, listener: (event: KeyboardEvent) => void): void =>
      element.addEventListener(type, listener as EventListener);
    on('click', () => editor.postMessage(message));
    on('pointerenter', () => activate(at));
    on('pointerleave', () => activate(undefined));
    on('blur', () => activate(undefined));
    on('focus', () => {
      marks[stop]?.element.setAttribute('tabindex', '-1');
      element.setAttribute('tabindex', '0');
      stop = at;
      activate(at);
    });
    on('keydown', (event) => {
      const moves: Record<string, number> = {
        ArrowRight: at + 1,
        ArrowDown: at + 1,
        ArrowLeft: at - 1,
        ArrowUp: at - 1,
        Home: 0,
        End: marks.length - 1,
      };
      if (event.key === 'Enter' || event.key === ' ') editor.postMessage(message);
      else if (Object.hasOwn(moves, event.key)) marks[moves[event.key] ?? at]?.element.focus();
      else return;
      event.preventDefault();
    });
  }
}

function filled<E extends Element>(element: E, attributes: Attributes, children: readonly Child[]): E {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

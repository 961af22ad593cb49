import { Refusal } from '../refusal';
import { shorten } from '../text/figures';
import { oneLine } from '../text/lines';
import { maskIn } from '../text/secrets';
import { HOSTS } from './hosts/hosts';

export const HOST_IDS = HOSTS.map(({ id }) => id);

export const DATE = /^\d{4}-\d\d-\d\d$/;

export interface Rule {
  /** Markdown, with LF line ends. */
  readonly text: string;
  /** The situation, such as "editing JavaScript". */
  readonly when?: string;
  readonly paths?: readonly string[];
  /** As written, so one may name no host. Without any, the rule is for all. */
  readonly tools?: readonly string[];
  readonly off?: boolean;
  /** The agent that added it. Such a rule is off until the user approves it. */
  readonly proposedBy?: string;
  /** A date, as in 2027-01-31. */
  readonly confirmed?: string;
}

export function isHostId(id: string): boolean {
  return HOST_IDS.includes(id);
}

export function noSuchHost(id: string): string {
  return `There is no agent "${id}". The ids are ${HOST_IDS.join(', ')}.`;
}

/** `claude`, `gemini` and `Gemini CLI` name a host too. */
export function hostIds(typed: readonly string[]): string[] {
  return typed.map((name) => {
    const words = oneLine(name).toLowerCase().replaceAll(' ', '-');
    const id = HOST_IDS.find((known) => known === words || known.startsWith(`${words}-`));
    if (id) return id;
    throw new Refusal('bad-input', noSuchHost(name));
  });
}

export function isFor({ tools }: Rule, host: string): boolean {
  return !tools?.length || tools.includes(host);
}

/** Whether some host gets both. */
export function meet(a: Rule, b: Rule): boolean {
  return !a.off && !b.off && HOST_IDS.some((host) => isFor(a, host) && isFor(b, host));
}

/** For a title or a message. */
export function quoted({ text }: Pick<Rule, 'text'>): string {
  return `"${shorten(oneLine(maskIn(text)), 50)}"`;
}

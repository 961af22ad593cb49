import { shrinkAlerts } from '../../core/history/alerts';
import type { Plan } from '../../core/plan/plan';
import { shorten } from '../../core/text/figures';
import { oneLine } from '../../core/text/lines';
import { maskIn } from '../../core/text/secrets';
import type { Behalf } from '../../host/history/formats';

/** A client names itself, and must not pass for one of the authors that we vouch for. */
export function authorName(given: string): string {
  const name = shorten(maskIn(oneLine(given.replace(/[\p{Cf}<>`]/gu, ''))), 60) || 'unnamed';
  return /^(?:memlens|memory lens|claude|git|user|you|outside|sync|another machine)$/i.test(name)
    ? `${name} (client)`
    : name;
}

/** `edited` is the file whose text the author has changed. Others shrink only because text moves. */
export function onBehalf(author: string, via: Behalf['via'], { changes }: Plan, edited?: string): Behalf {
  const alerts = changes.flatMap(({ path, before, after }) =>
    path === edited && before && after !== null && changes.every((change) => change.before !== null)
      ? shrinkAlerts(path.replace(/^.*[/\\]/, ''), before, after)
      : [],
  );
  return { author: authorName(author), via, alerts: alerts.length > 0 ? alerts : undefined };
}

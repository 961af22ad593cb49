import { readList } from '../../core/rules/list';
import { globalPlace, projectPlace } from '../../core/rules/place';
import { shorten } from '../../core/text/figures';
import type { Paged } from '../../protocol/agents';
import { page } from './pages';
import type { Served } from './served';

const MAX_RULE_UNITS = 2000;

/** The rules that are in force. */
export function listRules(served: Served, { cursor }: Paged): object {
  const { world, choice } = served;
  const places = [choice && projectPlace(world, choice.session.cwd), globalPlace(world)];
  const all = places.flatMap((place) => (place ? readList(place).rules.map((rule) => ({ place, rule })) : []));
  const { items, nextCursor } = page(
    all.filter(({ rule }) => !rule.off),
    ({ place: { scope, listPath }, rule: { text, when, paths, tools, line } }) => ({
      text: shorten(served.masked(text), MAX_RULE_UNITS),
      when: when && shorten(served.masked(when), MAX_RULE_UNITS),
      paths: paths?.map((glob) => served.masked(glob)),
      tools,
      scope,
      path: listPath,
      line: line + 1,
    }),
    cursor,
  );
  const broken = places.find((place) => place && readList(place).fault);
  const notice = broken && `${broken.listPath} cannot be used. The user can see why with \`memlens rules lint\`.`;
  return { rules: items, waitingForApproval: all.filter(({ rule }) => rule.proposedBy).length, nextCursor, notice };
}

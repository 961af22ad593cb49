import { CHECKS } from '../../core/checks/checks';
import { setSeverity, silence } from '../../core/checks/policy';
import { Refusal } from '../../core/refusal';
import { applyFix, findFinding, fixAll } from './fixes';
import type { Table } from './scope';

export const FINDING_OPERATIONS = {
  fix(scope, args) {
    const finding = findFinding(scope, args.finding);
    if (!finding.fix) throw new Refusal('bad-input', 'This finding has no fix.');
    applyFix(scope.draft, finding.path, finding.fix);
    return { title: finding.fix.title };
  },
  fixAll: (scope, { everyProject = false }) => ({ title: fixAll(scope, everyProject) }),
  silence(scope, args) {
    const finding = findFinding(scope, args.finding);
    silence(scope.draft, finding, scope.context.session.root);
    return { title: `Silence ${finding.id} in ${scope.snapshot.world.paths.basename(finding.path)}` };
  },
  severity(scope, { id, level, everyProject }) {
    if (!CHECKS.some((check) => check.id === id))
      throw new Refusal('bad-input', `There is no check "${id}". \`memlens check --help\` lists them.`);
    setSeverity(scope.draft, id, level, everyProject ? undefined : scope.context.session.root);
    return { title: `Set ${id} to ${level}` };
  },
} satisfies Partial<Table>;

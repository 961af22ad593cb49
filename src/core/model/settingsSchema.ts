import * as v from 'valibot';
import { isRecord } from '../text/frontMatter';

const text = v.string();
const texts = v.array(text);
const table = v.custom<Record<string, unknown>>(
  isRecord,
  ({ received }) => `Expected an object but received ${received}`,
);

/** An object whose listed keys are optional and whose other keys are free. */
function shape(entries: v.ObjectEntries): v.GenericSchema {
  return v.pipe(table, v.partial(v.looseObject(entries)));
}

function tableOf(value: v.GenericSchema): v.GenericSchema {
  return v.pipe(table, v.record(text, value));
}

function each(keys: string, schema: v.GenericSchema): v.ObjectEntries {
  return Object.fromEntries(keys.split(/\s+/).map((key) => [key, schema]));
}

const command = v.looseObject({
  type: v.literal('command'),
  command: text,
  ...each('padding timeout', v.optional(v.number())),
});
const hook = v.variant('type', [command, v.looseObject({ type: v.picklist(['prompt', 'http', 'agent', 'mcp_tool']) })]);
// A faulty hook for another event is merely dropped. These two guard tools, so a fault voids the file.
const guardHooks = v.nullable(v.array(v.looseObject({ matcher: v.optional(text), hooks: v.array(hook) })));

/** The keys that are known to void a whole settings file when they have the wrong type. */
const SETTINGS: v.ObjectEntries = {
  ...each(
    `$schema advisorModel agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport claudeMd language
    minimumVersion model otelHeadersHelper outputStyle plansDirectory timeZone`,
    text,
  ),
  ...each(
    `alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled autoMemoryEnabled awaySummaryEnabled disableAllHooks
    fastMode includeCoAuthoredBy includeGitInstructions prefersReducedMotion promptSuggestionEnabled respectGitignore
    showClearContextOnPlanAccept showThinkingSummaries showTurnDuration spinnerTipsEnabled syntaxHighlightingDisabled
    terminalProgressBarEnabled verbose voiceEnabled`,
    v.boolean(),
  ),
  ...each(
    `channelsEnabled disableSkillShellExecution enableAllProjectMcpServers fastModePerSessionOptIn remoteControlAtStartup
    skipDangerousModePermissionPrompt skipWebFetchPreflight useAutoModeDuringPlan`,
    v.nullable(v.boolean()),
  ),
  ...each(
    'allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars',
    texts,
  ),
  ...each('disabledMcpjsonServers enabledMcpjsonServers', v.union([text, texts])),
  ...each('autoMode env modelOverrides remote skillOverrides spinnerVerbs voice worktree', table),
  ...each('fileSuggestion statusLine', command),
  attribution: v.union([v.boolean(), shape(each('commit pr', text))]),
  autoUpdatesChannel: v.picklist(['latest', 'stable', 'rc']),
  cleanupPeriodDays: v.pipe(v.number(), v.integer(), v.minValue(1)),
  enabledPlugins: tableOf(v.union([v.boolean(), texts])),
  hooks: v.lazy((hooks) => (isRecord(hooks) ? shape(each('PermissionRequest PreToolUse', guardHooks)) : v.unknown())),
  permissions: shape({
    ...each('allow ask deny', v.array(v.unknown())),
    additionalDirectories: texts,
    defaultMode: v.picklist(['acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'manual', 'plan']),
    disableBypassPermissionsMode: v.literal('disable'),
  }),
  pluginConfigs: tableOf(shape({ options: tableOf(v.union([text, v.number(), v.boolean(), texts])) })),
  sandbox: shape({ enabled: v.boolean() }),
  tui: v.picklist(['default', 'fullscreen']),
};

export interface InvalidSetting {
  readonly key: string;
  readonly cause: string;
}

export function invalidSettings(values: Readonly<Record<string, unknown>>): InvalidSetting[] {
  return Object.entries(SETTINGS).flatMap(([key, schema]) => {
    const [issue] = key in values ? (v.safeParse(schema, values[key]).issues ?? []) : [];
    if (!issue) return [];
    const where = [key, v.getDotPath(issue)].filter(Boolean).join('.');
    return [{ key, cause: `"${where}" is not valid (${issue.message.replace(/^Invalid \w+: /, '')})` }];
  });
}

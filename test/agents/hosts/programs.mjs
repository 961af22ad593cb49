// How each real agent is installed, pointed at a mock of its API, and asked to say hello.
import { claudeCode, fromNpm, node22 } from '../../../scripts/programs.mjs';

const PLATFORM = `${process.platform}-${process.arch}`;

/** Each gives its command, and installs it if need be. */
export const COMMANDS = {
  'claude-code': () => [process.env.CLAUDE_BIN ?? claudeCode()],
  codex: () => [node22(), fromNpm('@openai/codex', '0.177.4', '@openai/codex/bin/codex.js')],
  'gemini-cli': () => [node22(), fromNpm('@google/gemini-cli', '0.72.0', '@google/gemini-cli/bundle/gemini.js')],
  opencode: () => [fromNpm(`opencode-${PLATFORM}`, '1.19.5', `opencode-${PLATFORM}/bin/opencode`)],
  copilot: () => [fromNpm(`@github/copilot-${PLATFORM}`, '1.0.102', `@github/copilot-${PLATFORM}/copilot`)],
  cline: () => [fromNpm(`@cline/cli-${PLATFORM}`, '3.0.76', `@cline/cli-${PLATFORM}/bin/cline`)],
};

/** Given the mock's origin: the arguments of each run, the variables, and settings to add to JSON files in the home folder. */
export const SETUPS = {
  'claude-code': (mock) => ({
    runs: [['-p', 'hi']],
    env: {
      ANTHROPIC_BASE_URL: mock,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    },
  }),
  codex: (mock) => ({
    runs: [
      [
        'exec',
        // A user would trust a hook in Codex's own dialog. The only one in a scratch home is the test's.
        '--dangerously-bypass-hook-trust',
        ...['-c', 'model="m"', '-c', 'model_provider="mock"'],
        ...['-c', `model_providers.mock={name="mock",base_url="${mock}/v1",env_key="MOCK_KEY",wire_api="responses"}`],
        'hi',
      ],
    ],
    env: { MOCK_KEY: 'dummy' },
  }),
  'gemini-cli': (mock) => ({
    runs: [['-m', 'gemini-2.5-flash', '-p', 'hi']],
    env: {
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: mock,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    },
    settings: { '.gemini/settings.json': { security: { auth: { selectedType: 'gemini-api-key' } } } },
  }),
  opencode: (mock) => ({
    runs: [['run', 'hi']],
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: 'mock/m',
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${mock}/v1`, apiKey: 'dummy' },
            models: { m: {} },
          },
        },
      }),
    },
  }),
  copilot: (mock) => ({
    runs: [['-p', 'hi']],
    env: { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: `${mock}/v1`, COPILOT_MODEL: 'm' },
  }),
  cline: (mock) => ({
    runs: [
      ['auth', '-p', 'openai-compatible', '-k', 'dummy', '-m', 'm', '-b', `${mock}/v1`],
      ['--auto-approve', 'false', 'say hi'],
    ],
  }),
};

const NAMES = `agent-message artifact-file-content artifact-origin-notes artifact-stored-declaration
  artifact-type-instructions bash-exit-code bash-input bash-stderr bash-stdout command-args command-message
  command-name cowritten-artifact-html cross-session-message fetched-web-content function-results local-command-caveat
  local-command-stderr local-command-stdout persisted-output remote-review sandbox-violations slack-ping
  system-reminder task-notification teammate-message tick tool-use-error total-tokens untrusted-widget-state
  user-prompt-submit-hook`.split(/\s+/);

// Claude Code sees through look-alike brackets and dashes, and through invisible characters inside a name.
const OPENING = '<˂ᐸᚲ‹≪≮≺⊀⋖⋘\u2329❬❮❰⟨⟪⦑⦓⧼⩹⪡⪦⫷〈︽︿﹤＜';
const CLOSING = '>˃ᐳ›≯≻⊁⋗⋙\u232A❭❯❱⟩⟫⧽〉﹀﹥＞';
const OPENER = new RegExp(`[${OPENING}]`, 'g');
const FILLER = new RegExp(`^[^\\w\\\\${OPENING}${CLOSING}-]*`);
const UNSEEN = /(?![\t\n])[\p{Cc}\p{Cf}\p{Co}\p{Mn}\p{DI}\u2028\u2029]/gu;
const OTHER_DASH = /(?![-_])[\p{Pd}\p{Pc}\u2212]/gu;
const LOOKAHEAD_UNITS = 256;

/** For text in which NUL stands for an unseen character, and U+2010 for any other dash. */
const RESERVED = new RegExp(
  `^(?:(?:${NAMES.map((name) => [...name].join('\0*').replaceAll('-', '[-_\u2010]')).join('|')})(?![\\w-])|antml:|channel\\s[^<>]*source\\s*=)`,
  'i',
);

/** Puts a backslash after the `<` of each tag that Claude Code keeps for its own messages. */
export function defuseTags(text: string): string {
  return text.replace(OPENER, (opener, at: number) => {
    const name = text.slice(at + 1, at + LOOKAHEAD_UNITS).replace(FILLER, '');
    return RESERVED.test(name.replace(UNSEEN, '\0').replace(OTHER_DASH, '\u2010')) ? '<\\' : opener;
  });
}

/** Nested AGENTS.md files travel as a hook's output, which guards one tag in another way. */
export function escapeHookTags(text: string): string {
  return text.replace(/<(?=\s*(?:\/\s*)?system-reminder\b)/gi, '&lt;');
}

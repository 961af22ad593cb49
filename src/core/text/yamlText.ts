const PLAIN = /^\p{L}[\p{L}\p{N} .,;()/'’—…_-]*$/u;
const KEYWORD = /^(?:true|false|yes|no|on|off|null|y|n)$/i;

/** A YAML value that reads back as this very text. Claude Code ends front matter at any `---`, even in quotes. */
export function yamlText(value: string): string {
  if (PLAIN.test(value) && !KEYWORD.test(value) && !/---| $/.test(value)) return value;
  return JSON.stringify(value).replaceAll('---', '-\\x2d-');
}

import { namelessKey } from './agentNames';

const BOILERPLATE =
  /^(?:this (?:file|document)(?: \(§\))? (?:provides|contains|gives|offers|holds|is) )?(?:[\w-]+ ){0,3}(?:guidance|instructions|context|guidelines)(?: and \w+)? (?:to|for) §[^.:;]{0,130}$/;

/** Whether a paragraph only introduces its file, as "This file provides guidance to Claude Code" does. `key` is its `proseKey`. */
export function introducesFile(key: string): boolean {
  return BOILERPLATE.test(namelessKey(key));
}

// Tells text that only mentions an agent from text that is meant for it.
import { agentsIn, namesAgentFolder, namesOnlyFolder, namesOwnTool } from '../agentNames';
import { introducesFile } from '../boilerplate';
import { anyWord, DUTY } from '../cues';
import { opensWithRule } from '../importing/lineKinds';
import type { Document } from './document';
import { isAside, type Passage } from './outline';

const OVERVIEW = anyWord(
  'overview, about, introduction, purpose, what (?:is this|this)',
  '概要, 概述, 简介, 簡介, 개요',
);

/** A project whose overview names an agent is about that agent, so the name alone does not show whom a line is for. */
export function isAbout({ passages }: Document, host: string): boolean {
  return passages
    .filter(({ kind, key }) => kind === 'section' && OVERVIEW.test(key))
    .flatMap(({ children }) => children)
    .some(({ text, key }) => !introducesFile(key) && agentsIn(text).includes(host) && !namesOwnThing(text));
}

export function namesOwnThing(text: string): boolean {
  return namesOwnTool(text) || namesAgentFolder(text);
}

/** It tells how things are, and gives the agent no order. A path in the agent's folder is one that any agent can follow. */
export function isInPassing(passage: Passage): boolean {
  const { kind, text } = passage;
  if (isAside(passage) || namesOwnTool(text)) return false;
  return (kind === 'text' && namesOnlyFolder(text)) || !(DUTY.test(text) || opensWithRule(text));
}

import { oneLine } from '../../text/lines';
import { type Chunk, textOf } from '../chunks';

const SITUATION = /^(?:when|before|after|while|if) /i;
/** It says nothing about the lines under it. */
const NEUTRAL =
  /^(?:(?:general|project|coding|code|core|other|key|important|agent|ai|our|my|global) )*(?:rules?|guidelines?|instructions?|conventions?|notes?|general|misc|other|overview|preferences|style|standards|principles|memor(?:y|ies)|[\w.-]+\.mdc?)$/i;
const RESTRICTS = /\b(?:never|not?|don['’]ts?|avoid|only|anti|bad|forbidden|deprecated)\b/i;

interface Heading {
  readonly level: number;
  readonly words: string;
}

/** What the headings above a line add to it. "Push to main" means something else under "Never do these". */
export interface Setting {
  readonly when?: string;
  readonly topic?: string;
}

/** Follows a file's headings from the top. */
export class Headings {
  private open: Heading[] = [];

  /** The title of an instruction file names the project, but that of a rule file names a topic. */
  constructor(
    private readonly text: string,
    private skipsTitle: boolean,
  ) {}

  /** Takes the chunk in if it is a heading. */
  take(chunk: Chunk, next?: Chunk): boolean {
    const heading = this.headingOf(chunk, next);
    if (!heading) return false;
    const isTitle =
      this.skipsTitle && heading.level === 1 && !RESTRICTS.test(heading.words) && !SITUATION.test(heading.words);
    this.skipsTitle = false;
    this.open = this.open.filter(({ level }) => level < heading.level);
    if (!isTitle && heading.words !== '' && !NEUTRAL.test(heading.words)) this.open.push(heading);
    return true;
  }

  get setting(): Setting {
    const all = this.open.map(({ words }) => words);
    return {
      when: all.filter((words) => SITUATION.test(words)).join(', ') || undefined,
      topic: all.filter((words) => !SITUATION.test(words)).join(' › ') || undefined,
    };
  }

  private headingOf(chunk: Chunk, next?: Chunk): Heading | undefined {
    const written = textOf(this.text, chunk);
    if (chunk.kind === 'heading') return { level: written.search(/[^#]|$/), words: tidy(written) };
    if (chunk.kind !== 'text') return undefined;
    if (/^.+\n=+$/.test(written)) return { level: 1, words: tidy(written.replace(/\n=+$/, '')) };
    const isUnderlined = next?.start === chunk.end && /^-+$/.test(textOf(this.text, next)) && !written.includes('\n');
    return isUnderlined ? { level: 2, words: tidy(written) } : undefined;
  }
}

/** Whether a heading says nothing that `carried` does not. */
export function isRedundant(heading: string, carried: string): boolean {
  return NEUTRAL.test(tidy(heading)) || carried.includes(tidy(heading));
}

function tidy(heading: string): string {
  return oneLine(heading.slice(0, 500)).replace(/^[#*]+ ?|[ #*:]+$/g, '');
}

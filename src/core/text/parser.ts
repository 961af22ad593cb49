/** Runs `work`, and throws if it takes longer than `milliseconds`. The host supplies it: core has no clock. */
export type Deadline = <T>(milliseconds: number, work: () => T) => T;

type Parse<T> = (text: string) => T;
type Results = Map<Parse<unknown>, Map<string, unknown>>;

const BASE_MILLISECONDS = 2000;
const UNITS_PER_MILLISECOND = 500;

/**
 * Runs parsers over text that nobody has vetted. Markdown, YAML and glob libraries all have inputs that
 * overflow the stack or take hours, so each run is bounded, and its result is kept by content.
 */
export class Parser {
  private recent: Results = new Map();
  private older: Results = new Map();

  constructor(private readonly deadline: Deadline) {}

  /** Undefined if the text is too much for `parse`. */
  run<T>(parse: Parse<T>, text: string): T | undefined {
    let results = this.recent.get(parse);
    if (!results) {
      results = new Map();
      this.recent.set(parse, results);
    }
    if (!results.has(text)) {
      const older = this.older.get(parse);
      results.set(text, older?.has(text) ? older.get(text) : this.attempt(() => parse(text), text.length));
    }
    return results.get(text) as T | undefined;
  }

  /** Undefined if `work` fails or runs out of time. */
  attempt<T>(work: () => T, units = 0): T | undefined {
    try {
      return this.deadline(Math.ceil(BASE_MILLISECONDS + units / UNITS_PER_MILLISECOND), work);
    } catch {
      return undefined;
    }
  }

  /** Forgets what was not asked for since the last sweep. */
  sweep(): void {
    this.older = this.recent;
    this.recent = new Map();
  }
}

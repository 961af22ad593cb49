import { remember } from '../lists';

/** Runs `work`, and throws if it takes longer than `milliseconds`. The host supplies it: core has no clock. */
export type Deadline = <T>(milliseconds: number, work: () => T) => T;

interface Parse<T> {
  (text: string): T;
  /** Whether a glance shows that this text cannot take long. A deadline costs more than most parses do. */
  isQuick?(text: string): boolean;
}
type Results = Map<unknown, Map<string, unknown>>;

/** Stands for a result that is undefined. A wrapper around each result would take megabytes for ten thousand notes. */
const NOTHING = Symbol('nothing');

const BASE_MILLISECONDS = 2000;
const UNITS_PER_MILLISECOND = 500;
/** With more wildcards than this, or with a group, a glob can backtrack for hours. */
const INTRICATE_GLOB = /\(|(?:\*+[^*]+){3}\*|\{.*\{.*\{/s;

/**
 * Runs parsers over text that nobody has vetted. Markdown, YAML and glob libraries all have inputs that
 * overflow the stack or take hours, so each run is bounded, and its result is kept by content.
 */
export class Parser {
  private recent: Results = new Map();
  private older: Results = new Map();

  constructor(
    private readonly deadline: Deadline,
    private readonly base?: Parser,
  ) {}

  /** A parser for passing versions of text. It uses what this one has kept, and adds nothing to it. */
  forDrafts(): Parser {
    return new Parser(this.deadline, this);
  }

  /** A parser with no time at all, for which each text that needs a deadline is too much. */
  static hasty(): Parser {
    return new Parser(<T>(): T => undefined as T);
  }

  /** Undefined if the text is too much for `parse`. */
  run<T>(parse: Parse<T>, text: string): T | undefined {
    const milliseconds = BASE_MILLISECONDS + text.length / UNITS_PER_MILLISECOND;
    return this.remember(parse, text, () =>
      this.attempt(() => parse(text), parse.isQuick?.(text) ? undefined : milliseconds),
    );
  }

  /** Keeps the result of `work`, which depends on `text` alone. `topic` tells it from other work on that text. */
  remember<T>(topic: unknown, text: string, work: () => T): T {
    const results = remember(this.recent, topic, () => new Map());
    let kept = results.get(text);
    if (kept === undefined) {
      kept = this.keptBefore(topic, text) ?? work();
      if (kept === undefined) kept = NOTHING;
      results.set(text, kept);
    }
    return (kept === NOTHING ? undefined : kept) as T;
  }

  /** Undefined if compiling or matching these globs fails or runs out of time. */
  withGlobs<T>(globs: readonly string[], work: () => T): T | undefined {
    const intricate = globs.length > 200 || globs.some((glob) => glob.length > 200 || INTRICATE_GLOB.test(glob));
    return this.attempt(work, intricate ? BASE_MILLISECONDS : undefined);
  }

  /** Forgets what was not asked for since the last sweep. */
  sweep(): void {
    this.older = this.recent;
    this.recent = new Map();
  }

  private keptBefore(topic: unknown, text: string): unknown {
    const { older, base } = this;
    return older.get(topic)?.get(text) ?? base?.recent.get(topic)?.get(text) ?? base?.keptBefore(topic, text);
  }

  private attempt<T>(work: () => T, milliseconds: number | undefined): T | undefined {
    try {
      return milliseconds === undefined ? work() : this.deadline(Math.ceil(milliseconds), work);
    } catch {
      return undefined;
    }
  }
}

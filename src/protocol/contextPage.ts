import type { Gauge, Target } from './rows';

/** One file that loads at start. */
export interface SourcePart {
  readonly source: 'managed' | 'user' | 'project' | 'local' | 'auto';
  readonly label: string;
  readonly tokens: number;
  readonly size: string;
  readonly target?: Target;
}

export interface IndexBudgets {
  /** Lines, then size. `kept` is the part of `share` that loads. */
  readonly gauges: readonly (Gauge & { readonly kept: number })[];
  /** The first lost line, or else the top. */
  readonly target?: Target;
  readonly summary: string;
}

export interface MemoryPart {
  readonly part: 'loaded' | 'cut' | 'notes';
  readonly label: string;
  readonly units: number;
  readonly size: string;
  readonly target?: Target;
}

/** A version of the index. The shares are of each limit. */
export interface GrowthPoint {
  readonly time: number;
  readonly lines: number;
  readonly units: number;
  readonly label: string;
  /** The id of the change that made it. */
  readonly change?: string;
}

export interface GraphNote {
  readonly name: string;
  readonly path: string;
  /** How Claude comes to know of it. */
  readonly state: 'listed' | 'linked' | 'cut' | 'orphan' | 'aside';
  readonly detail: string;
  /** The notes that it links, by their place in the list. */
  readonly links: readonly number[];
}

/** All of it is plain text. */
export interface ContextPage {
  readonly label: string;
  readonly total: string;
  readonly sources: readonly SourcePart[];
  readonly budgets?: IndexBudgets;
  readonly memory: readonly MemoryPart[];
  readonly memorySummary: string;
  /** Oldest first. */
  readonly growth: readonly GrowthPoint[];
  readonly index?: Target;
  readonly notes: readonly GraphNote[];
}

/** From the page to the extension. */
export type PageMessage =
  | { readonly type: 'ready' }
  | { readonly type: 'open'; readonly target: Target }
  | { readonly type: 'change'; readonly id: string }
  | { readonly type: 'loaded' | 'search' };

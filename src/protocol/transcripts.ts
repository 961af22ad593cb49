export interface UsageReport {
  readonly memoryDir: string;
  /** What the transcripts cover. Null if there are none, so that nothing is known. */
  readonly period: { readonly from: string; readonly to: string; readonly conversations: number } | null;
  /** `opened` has the times, latest first. */
  readonly notes: readonly { readonly path: string; readonly opened: readonly string[] }[];
}

export interface ComparedFile {
  readonly path: string;
  readonly label: string;
  readonly when: 'start' | 'on demand';
  /** `edited` means that the texts differ, but that the file, or one that decides about it, has changed since. */
  readonly verdict: 'same' | 'edited' | 'different';
  readonly reason: string;
  /** Null where that side does not have the file. */
  readonly loaded: string | null;
  readonly predicted: string | null;
}

export interface ComparisonReport {
  readonly transcript: string;
  readonly conversation: string;
  /** The folder that it started in. */
  readonly start: string;
  readonly time: string;
  /** Of Claude Code. */
  readonly version: string | null;
  readonly summary: string;
  /** What to check first, if there is a real difference. */
  readonly advice: string | null;
  readonly files: readonly ComparedFile[];
}

export const VERDICTS: Record<ComparedFile['verdict'], string> = {
  same: 'same',
  edited: 'edited since',
  different: 'DIFFERENT',
};

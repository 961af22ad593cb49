/** Other programs that reach memory through our MCP server. Scripts depend on the reports: add fields, and change none. */

export interface Access {
  readonly allProjects?: boolean;
  readonly readOnly?: boolean;
  /** The session-start hook. */
  readonly hook?: boolean;
}

export interface AppChoice {
  readonly id: string;
  readonly name: string;
  readonly installed: boolean;
  readonly connected: boolean;
  readonly access: Access;
}

export interface Examination {
  /** The id of an app, or `sync`. */
  readonly app: string;
  readonly name: string;
  readonly part: 'server' | 'hook' | 'sync';
  readonly state: 'works' | 'fails' | 'off';
  readonly detail: string;
  /** What to do about it. */
  readonly advice: string | null;
}

export interface DoctorReport {
  readonly checks: readonly Examination[];
}

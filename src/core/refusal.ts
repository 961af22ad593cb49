export type RefusalCode = 'bad-flag' | 'bad-path';

/** A request that cannot be met. The message is for the user; anything else that is thrown is a bug. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

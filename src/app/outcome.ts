import { Refusal } from '../core/refusal';
import type { Outcome } from '../protocol/changes';

/** A refusal as an answer, for a front end in another process. */
export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refused: { code: error.code, message: error.message, laterWrite: error.laterWrite } };
  }
}

export function outcomeIfTrusted<T>({ trusted }: { trusted: boolean }, work: () => Promise<T>): Promise<Outcome<T>> {
  return outcomeOf(() => {
    if (trusted) return work();
    throw new Refusal('untrusted', 'Memory Lens changes no file in Restricted Mode. Trust this workspace first.');
  });
}

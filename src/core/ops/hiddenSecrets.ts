import { secretsIn } from '../model/secrets';
import type { World } from '../model/world';
import { NOTHING_WRITTEN, Refusal } from '../refusal';
import { MASK, type Secret } from '../text/secrets';
import { replaceSpans, type Span } from '../text/spans';

const MARK = /\*{8}\((\d{1,6})\)/g;

/** Refuses text that an agent wants stored. */
export function requireNoSecret(world: World, ...texts: (string | undefined)[]): void {
  for (const text of texts) {
    const [secret] = searched(world, text ?? '');
    if (secret) throw refusalOf(secret);
  }
}

/**
 * A text for an agent, with a numbered mark for each secret. The agent edits that text, so it can neither guess a
 * secret by what matches nor lose one. Every line stays where it is.
 */
export class HiddenSecrets {
  readonly text: string;
  private readonly values = new Map<string, string>();
  private readonly secrets: ReadonlySet<string>;

  constructor(
    private readonly world: World,
    original: string,
  ) {
    const found = searched(world, original);
    const lines = found.flatMap(({ start, end }) =>
      [...original.slice(start, end).matchAll(/[^\r\n]+/g)].map(
        ({ 0: line, index }): Span => ({ start: start + index, end: start + index + line.length }),
      ),
    );
    const taken = new Set(original.match(MARK));
    let number = 0;
    this.secrets = new Set(found.map(({ start, end }) => original.slice(start, end)));
    this.text = replaceSpans(original, lines, (value) => {
      while (taken.has(`${MASK}(${++number})`));
      this.values.set(`${MASK}(${number})`, value);
      return `${MASK}(${number})`;
    });
  }

  /** Puts the secrets back into an edited text. Refuses if one would be lost or uncovered, or a new one has come in. */
  restore(edited: string): string {
    const marks = [...edited.matchAll(MARK)].filter(([mark]) => this.values.has(mark));
    const spans = marks.map(({ 0: mark, index }) => ({ start: index, end: index + mark.length }));
    const text = replaceSpans(edited, spans, (mark) => this.values.get(mark) ?? mark);
    const found = searched(this.world, text);
    const added = found.find(({ start, end }) => !this.secrets.has(text.slice(start, end)));
    let [shift, next] = [0, 0];
    const isCovered = marks.every(({ 0: mark, index }) => {
      const [start, length] = [index + shift, this.values.get(mark)?.length ?? 0];
      shift += length - mark.length;
      while ((found[next]?.end ?? Infinity) < start + length) next++;
      return (found[next]?.start ?? Infinity) <= start;
    });
    const isEachOnce = marks.length === this.values.size && new Set(marks.map(([mark]) => mark)).size === marks.length;
    if (!isEachOnce || !isCovered) {
      throw new Refusal(
        'bad-input',
        `This would drop, copy or uncover a hidden secret. Keep each ${MASK}(N) once, with the words before it, as the file is read. Only the user can change a secret.${NOTHING_WRITTEN}`,
      );
    }
    if (added) throw refusalOf(added);
    return text;
  }
}

function searched(world: World, text: string): readonly Secret[] {
  const found = secretsIn(world, text);
  if (found) return found;
  throw new Refusal('bad-input', 'This text is too intricate to be searched for secrets, so it is not passed on.');
}

function refusalOf({ kind }: Secret): Refusal {
  return new Refusal(
    'bad-input',
    `This holds what looks like ${kind}. Say only where the value is kept. If it is no secret, the user can put it in a note and run \`memlens allow\` on that.${NOTHING_WRITTEN}`,
  );
}

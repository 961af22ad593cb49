import { stemmer } from 'stemmer';
import { eng } from 'stopword';

/** The library's list lacks the words that make a question, and what is left of a contraction. */
const ASKING = `why when whom whose does doing done will shall not no don doesn didn isn aren wasn won wouldn couldn
  shouldn haven hasn ll ve re its us so she just again ever anything something`;

const STOP_WORDS = new Set([...eng, ...ASKING.split(/\s+/)]);

/** A stemmer knows only endings. Each of these is a word with its irregular forms. */
const IRREGULAR = `become became, begin began begun, break broke broken, bring brought, build built, buy bought,
  catch caught, child children, choose chose chosen, draw drew drawn, drive drove driven, eat ate eaten,
  fall fell fallen, feel felt, find found, fly flew flown, forbid forbade forbidden, forget forgot forgotten,
  freeze froze frozen, give gave given, go went gone goes, grow grew grown, hang hung, hear heard, hide hid hidden,
  hold held, index indices, keep kept, know knew known, lead led, lose lost, mean meant, meet met,
  override overrode overridden, overwrite overwrote overwritten, pay paid, person people, rebuild rebuilt,
  rewrite rewrote rewritten, run ran, see saw seen, sell sold, send sent, show shown, speak spoke spoken, spend spent,
  stick stuck, teach taught, tell told, think thought, throw threw thrown, understand understood, write wrote written`;

const ENDINGS =
  'ing ies ied ment ation ator ated ating ion ity ness able ible ability ance ence ent ant ive ization izing ally ous ful'.split(
    ' ',
  );

const STEMS = new Map(
  IRREGULAR.split(/,\s*/).flatMap((group) => {
    const [word = '', ...forms] = group.split(' ');
    return forms.map((form) => [form, stemmer(word)]);
  }),
);

/** For a word in lower case. Undefined for a stop word. */
export function stemOf(word: string): string | undefined {
  if (STOP_WORDS.has(word)) return undefined;
  const stem = STEMS.get(word) ?? stemmer(word);
  // The stemmer makes "deploi" of "deploy", but "deploy" of "deployment".
  return /[aeiou]i$/.test(stem) && word[stem.length - 1] === 'y' ? word.slice(0, stem.length) : stem;
}

/** The stems of the words that one may be on its way to, if it stops inside an ending. */
export function stemsAhead(start: string): string[] {
  const words = ENDINGS.flatMap((ending) =>
    [...ending].flatMap((_, typed) =>
      typed > 0 && start.endsWith(ending.slice(0, typed)) ? start + ending.slice(typed) : [],
    ),
  );
  return [
    ...new Set([...words, ...(/(.)\1$/.test(start) ? [`${start}ing`] : [])].flatMap((word) => stemOf(word) ?? [])),
  ];
}

/** The words whose stem begins with this text, though they themselves do not. */
export function irregularForms(start: string): string[] {
  return [...STEMS].flatMap(([form, stem]) => (stem.startsWith(start) ? form : []));
}

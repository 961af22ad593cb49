import { between, fresh, moment, pick, random, times } from './chance.mjs';
import { WORDS } from './words.mjs';

export const kebab = (text) => text.toLowerCase().replaceAll(' ', '-');
export const upper = (text) => text[0].toUpperCase() + text.slice(1);
const SLOTS = {
  thing: () => `${pick(WORDS.area)} ${pick(WORDS.part)}`,
  number: () => between(2, 950),
  date: () => moment().toISOString().slice(0, 10),
  command: () => `${pick(WORDS.run)} ${kebab(pick(WORDS.act))}-${pick(WORDS.area)}`,
  variable: () => `${pick(WORDS.area)}_${pick(WORDS.aspect)}`.toUpperCase().replaceAll(' ', '_'),
  symbol: () => `${pick(WORDS.act)} ${SLOTS.thing()}`.replace(/ (.)/g, (_, letter) => letter.toUpperCase()),
};
export const fill = (template) => template.replace(/\{(\w+)\}/g, (_, slot) => SLOTS[slot]?.() ?? pick(WORDS[slot]));
const from = (templates) => () => fresh(() => upper(fill(pick(templates))));

export const fact = from([
  'The {thing} {fails} {when}, so {act} the {thing} first.',
  'On {date} {team} found that the {thing} {fails} {when}.',
  '{tool} holds {number} connections for the {thing}; beyond that the {thing} {fails}.',
  'Setting `{variable}` to {number} fixed {aspect} in the {thing} {when}.',
  '{team} asked for {want} whenever we {act} the {thing} or change its {aspect}.',
  '`{symbol}` owns {aspect} for the {thing} and {fails} {when}.',
  'We moved {area} {aspect} to {tool} on {date} because the old {part} {fails}.',
  'If the {thing} {fails}, run `{command}` and tell {team}.',
  'It took {number} seconds to {act} the {thing} {when}, most of it in {tool}.',
  'Ticket {number} tracks {aspect} between the {thing} and the {thing}.',
  'An attempt to {act} the {thing} through {tool} was dropped, as it {fails} {when}.',
  'Questions about {area} {aspect} go to {team}, who expect {want} and a look at `{symbol}`.',
  'About {number} jobs an hour reach the {thing} {when}; the {thing} sees far fewer.',
  'Until {date} the {thing} stays on {tool}, pending a decision on {aspect} by {team}.',
]);
const foreign = from([
  '{area} {part} のキャッシュは {number} 秒で失効するため、{tool} を再起動する前に `{variable}` を確認する。',
  '部署 {area} {part} 之前先检查 {tool} 的连接数，超过 {number} 时执行 `{command}`。',
  '{area} {part} 배포 전에 {tool} 설정을 확인하고 `{variable}` 값을 {number} 이하로 유지한다.',
  'Für {area} {part} gilt seit {date}: größere Änderungen an {tool} zuerst mit `{command}` prüfen.',
  'Перед миграцией {area} {part} проверьте {tool} и задайте `{variable}` не больше {number}.',
  '⚠️ Le module {area} {part} échoue après {number} requêtes à {tool} ; vérifier `{variable}`.',
]);
export const rule = from([
  '{act} the {thing} before you touch {area} {aspect}.',
  'Run `{command}` after changing {aspect} in the {thing}.',
  'Ask {team} before you {act} the {thing} {when}.',
  'Keep {aspect} for the {thing} inside `{symbol}`.',
  'Changes to {aspect} in the {thing} need {want}.',
  'Leave `{variable}` below {number} while you {act} the {thing}.',
]);
export const hook = from([
  '{fails} {when}; {act} the {part}',
  '{team} wants {want} for {area} {aspect}',
  '{tool} limit is {number} {when}',
  'see `{variable}` if it {fails}',
]);
const sentence = () => (random() < 0.03 ? foreign() : fact());
export const paragraph = () => times(between(2, 4), sentence).join(' ');
const bullets = (count, make) => times(count, () => `- ${make()}`).join('\n');

function block() {
  const roll = random();
  if (roll < 0.55) return paragraph();
  if (roll < 0.8) return bullets(between(2, 5), sentence);
  if (roll < 0.9) return `## ${fresh(() => upper(fill('{thing} {aspect} {when}')))}\n\n${paragraph()}`;
  if (roll < 0.96) return `\`\`\`sh\n${fresh(() => fill('{variable}={number} {command}'))}\n\`\`\``;
  return `| Part | Limit | Owner |\n| --- | --- | --- |\n${times(3, () => fresh(() => fill('| {thing} | {number} | {team} |'))).join('\n')}`;
}

export function prose(bytes) {
  let text = paragraph();
  while (text.length < bytes) text += `\n\n${block()}`;
  return text;
}

export const instructions = (title, sections) =>
  `# ${title}\n\n${times(sections, () => `## ${fresh(() => upper(fill('{thing} {aspect}')))}\n\n${bullets(between(3, 7), rule)}\n`).join('\n')}`;

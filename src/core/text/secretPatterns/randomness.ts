// Tells generated strings from names. Entropy cannot: a name of twenty letters has nearly as much as a key of twenty.
// So this counts the neighbouring characters that words seldom have. They are under a quarter of the pairs in a
// name, and three quarters in a random string.

/** After each letter, those that often follow it. These pairs make up 97% of the words of programmers' notes. */
const FOLLOWERS =
  'a:bcdfgiklmnprstuvwy b:aeilorsu c:acehiklorstuy d:adegilorsu e:abcdefgilmnopqrstvwxy f:aefilortuy g:aeghilnorsu ' +
  'h:aeiortuy i:abcdefglmnoprstvxz j:eosu k:eis l:adeilostuvy m:abeimopsu n:acdefgiklnorstuvy o:abcdfgiklmnoprstuvw ' +
  'p:aehiloprstu q:u r:acdegiklmnoprstuvy s:acehiklmopstuwy t:acehilorstuy u:abcdegilmnprst v:aeio w:aehinors x:eipt y:eips z:e';
const USUAL_AFTER = new Map(FOLLOWERS.split(' ').map((row) => [row.charAt(0), row.slice('a:'.length)]));

const RANDOM_SHARE = 0.45;
/** Capitals and digits part the words of a name. */
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

export function isHex(text: string): boolean {
  return /^(?:0x)?(?:[\da-f]+|[\dA-F]+)$/.test(text) && /\d/.test(text) && /[a-fA-F]/.test(text);
}

/** With a space before each capital inside a name. */
export function spelledOut(words: string): string {
  return words.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
}

/** The number of letters and digits that look generated. Words and numbers between them do not count. */
export function randomLength(text: string): number {
  const pieces = (text.match(/[A-Za-z\d]+/g) ?? []).filter((piece) => !isWordy(piece));
  const [pairs, unusual] = pieces.reduce(
    ([all, odd], piece) => [all + piece.length - 1, odd + unusualPairs(piece)],
    [0, 0],
  );
  // Hexadecimal digits are too few for unusual pairs, and too few for so long a word.
  const isRandom = unusual >= pairs * RANDOM_SHARE || pieces.some((piece) => /(?!\d{24})[\da-f]{24}/.test(piece));
  return isRandom ? pairs + pieces.length : 0;
}

/** Whether letters and digits read as a number, or as words with a number after them. */
export function isWordy(piece: string): boolean {
  const letters = piece.replace(/\d+$/, '');
  if (/\d/.test(letters)) return false;
  const words = letters.match(WORD) ?? [];
  const unusual = words.reduce((sum, word) => sum + unusualPairs(word), 0);
  return unusual <= letters.length / 4 && words.length <= Math.max(1, letters.length / 3);
}

function unusualPairs(piece: string): number {
  const lower = piece.toLowerCase();
  let unusual = 0;
  for (let at = 1; at < piece.length; at++) {
    const [isDigit, wasDigit] = [piece.charAt(at) <= '9', piece.charAt(at - 1) <= '9'];
    const startsWord = piece[at] !== lower[at] && piece[at - 1] === lower[at - 1];
    if (isDigit || wasDigit) unusual += Number(isDigit !== wasDigit);
    else if (startsWord || !USUAL_AFTER.get(lower.charAt(at - 1))?.includes(lower.charAt(at))) unusual++;
  }
  return unusual;
}

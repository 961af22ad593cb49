// Made-up credentials. They are generated, so that no scanner takes a test for a leak.
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

export function madeUp(seed = 1) {
  const from = (alphabet: string) => (length: number) =>
    Array.from({ length }, () => {
      seed = (seed * 48271) % 2147483647;
      return alphabet[Math.floor(seed / 7) % alphabet.length];
    }).join('');
  const [key, hex] = [from(`${LETTERS}0123456789`), from('0123456789abcdef')];
  const part = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
  return {
    key,
    hex,
    lower: from('abcdefghijklmnopqrstuvwxyz0123456789'),
    upper: from('ABCDEFGHJKLMNPQRSTUVWXYZ23456789'),
    base64: from(`${LETTERS}0123456789+/`),
    urlSafe: from(`${LETTERS}0123456789-_`),
    digits: from('123456789'),
    password: () => `${key(11)}7${key(3)}`,
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    jwt: () => [part({ alg: 'HS256' }), part({ sub: key(12) }), key(43)].join('.'),
  };
}

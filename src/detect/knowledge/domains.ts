// What a latitude, a percentage, an email address or a number with a check digit can be.

export interface Domain {
  /** Completes "… cannot be". */
  noun: string;
  /** Words in a header that say so. Without them, the values must show it by themselves. */
  header?: RegExp;
  /** `number` is NaN for a text that is none. Undefined where the domain has nothing to say of the value. */
  allows(text: string, number: number): boolean | undefined;
}

function range(noun: string, header: RegExp, low: number, high: number): Domain {
  return {
    noun,
    header,
    allows: (_, number) => (Number.isNaN(number) ? undefined : number >= low && number <= high),
  };
}

/** A code of the form `pattern`, whose digits, weighted from the right, sum to a multiple of `modulus`. */
function checkDigit(
  noun: string,
  pattern: RegExp,
  modulus: number,
  weigh: (digit: number, place: number) => number,
): Domain {
  const allows = (text: string): boolean | undefined => {
    const code = text.replace(/[ -]/g, '');
    if (!pattern.test(code)) return undefined;
    const digits = Array.from(code, (digit) => (/x/i.test(digit) ? 10 : Number(digit))).reverse();
    return digits.reduce((sum, digit, place) => sum + weigh(digit, place), 0) % modulus === 0;
  };
  return { noun: `${noun}: its check digit is wrong`, allows };
}

function isIban(text: string): boolean | undefined {
  const code = text.replaceAll(' ', '');
  if (!/^[A-Z]{2}\d\d[A-Z\d]{11,30}$/.test(code)) return undefined;
  const digits = (code.slice(4) + code.slice(0, 4)).replace(/[A-Z]/g, (letter) =>
    String(parseInt(letter, 36)),
  );
  return BigInt(digits) % 97n === 1n;
}

const EMAIL = /^[^\s@,;<>]+@([\p{L}\p{N}-]+\.)+\p{L}{2,}$/u;
const URL_START = /^(https?|ftp):\/\/([\p{L}\p{N}_-]+\.)+[\p{L}\p{N}]+(:\d+)?([/?#]|$)|^www\.[\w-]+\.\w/iu;

export const DOMAINS: Domain[] = [
  range('a latitude', /\blat(itude)?\b/, -90, 90),
  range('a longitude', /\b(lon|lng|long|longitude)\b/, -180, 360),
  range('a percentage', /\b(percent|percentage|pct)\b|%/, 0, 100),
  range('a probability', /\b(probability|prob)\b/, 0, 1),
  range('a year', /\b(year|yr)\b/, 1200, 2200),
  range('a month', /\bmonth\b/, 1, 12),
  range('a day of the month', /\bday\b/, 1, 31),
  range('an age', /\bage\b/, 0, 122),
  {
    noun: 'an email address',
    allows: (text) => text.split(/[,;]/).every((address) => EMAIL.test(address.trim())),
  },
  { noun: 'a web address', allows: (text) => URL_START.test(text) },
  checkDigit('a barcode or ISBN', /^(\d{8}|\d{12,14})$/, 10, (digit, place) => digit * (place % 2 ? 3 : 1)),
  checkDigit('an ISBN or ISSN', /^(\d{7}|\d{9})[\dXx]$/, 11, (digit, place) => digit * (place + 1)),
  checkDigit('a card or account number', /^\d{9,19}$/, 10, (digit, place) =>
    place % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit,
  ),
  { noun: 'an IBAN: its check digits are wrong', allows: isIban },
];

/** `startLat` and `START_LAT` both read as `start lat`. */
export function headerWords(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_\d]/g, ' ')
    .toLowerCase();
}

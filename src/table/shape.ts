// A text's shape: what is left when letters and digits stand for their class.

function classOf(character: string): string {
  if (/[\p{Ll}\p{Lo}\p{Lm}\p{Mn}\p{Mc}]/u.test(character)) return 'a';
  if (/\p{Lu}/u.test(character)) return 'A';
  return /\p{Nd}/u.test(character) ? '9' : character;
}

const CLASSES: string[] = [];

/** Runs collapse: `Reno 12` is `Aa 9`, and `7:10 a.m.` is `9:9 a.a.`. */
export function shapeOf(text: string): string {
  let shape = '';
  let last = '';
  for (let at = 0; at < text.length; at++) {
    const next = (CLASSES[text.charCodeAt(at)] ??= classOf(text[at]));
    if (next !== last || (next !== 'a' && next !== 'A' && next !== '9')) shape += next;
    last = next;
  }
  return shape;
}

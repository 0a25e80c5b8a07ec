// A text's shape: what is left when letters and digits stand for their class.

/** Runs collapse: `Reno 12` is `Aa 9`, and `7:10 a.m.` is `9:9 a.a.`. */
export function shapeOf(text: string): string {
  return text
    .replace(/[\p{Ll}\p{Lo}\p{Lm}][\p{Ll}\p{Lo}\p{Lm}\p{Mn}\p{Mc}]*/gu, 'a')
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\p{Nd}+/gu, '9');
}

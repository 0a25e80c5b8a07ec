// Characters that turn the writing direction of whatever follows them.

/** For a user's text that is set inside a sentence of ours, which it could otherwise reverse. */
export function withoutOverrides(text: string): string {
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, '');
}

// What the user's own region says, where a file does not.

export function regionPutsDayFirst(): boolean {
  return new Intl.DateTimeFormat().formatToParts(0)[0].type === 'day';
}

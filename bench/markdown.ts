// Writes figures as Markdown.

/** `.95`, as scores are written in the field's tables. */
export function figure(value: number | undefined, places: number = 3): string {
  return value === undefined || Number.isNaN(value) ? '' : value.toFixed(places).replace(/^0\./, '.');
}

export function markdownTable(header: string[], rows: (string | number)[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

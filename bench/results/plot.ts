// Draws F1 against the number of answered rows, as SVG.
import { figure } from '../markdown';

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [680, 360, 50, 150, 20, 45];
const COLOURS = ['#111827', '#2563eb', '#d97706', '#059669', '#9333ea', '#dc2626'];

/** The first curve is drawn bold. */
export function plotCurves(steps: number[], curves: [name: string, f1: number[]][]): string {
  const x = (at: number): number => LEFT + (at * (WIDTH - LEFT - RIGHT)) / (steps.length - 1);
  const y = (f1: number): number => Math.round(TOP + (1 - f1) * (HEIGHT - TOP - BOTTOM));
  const label = (
    left: number,
    top: number,
    anchor: string,
    text: string,
    colour: string = '#4b5563',
  ): string => `<text x="${left}" y="${top}" text-anchor="${anchor}" fill="${colour}">${text}</text>`;
  const grid = [0, 0.2, 0.4, 0.6, 0.8, 1].flatMap((f1) => [
    `<path d="M${LEFT} ${y(f1)}H${WIDTH - RIGHT}" stroke="#e5e7eb"/>`,
    label(LEFT - 8, y(f1) + 4, 'end', figure(f1, 1)),
  ]);
  const lines = curves.flatMap(([name, f1], at) => {
    const colour = COLOURS[at % COLOURS.length];
    const points = f1.map((value, step) => `${x(step)},${y(value)}`).join(' ');
    return [
      `<polyline points="${points}" fill="none" stroke="${colour}" stroke-width="${at === 0 ? 3 : 1.5}"/>`,
      label(WIDTH - RIGHT + 14, TOP + 8 + 20 * at, 'start', name, colour),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="white"/>`,
    ...grid,
    ...steps.map((rows, at) => label(x(at), HEIGHT - BOTTOM + 18, 'middle', String(rows))),
    label((LEFT + WIDTH - RIGHT) / 2, HEIGHT - 6, 'middle', 'F1 over all cells, by rows answered'),
    ...lines,
    '</svg>\n',
  ].join('\n');
}

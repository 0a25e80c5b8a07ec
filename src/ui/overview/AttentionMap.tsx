// The model's mean attention, column by column, as a heat map and as its strongest links in words.
import { useEffect, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { clamp } from '../../math';
import { percent } from '../parts/words';

interface Props {
  /** `[column][seen column]`. */
  weights: number[][];
  columns: string[];
}

/** Beyond this many columns the names no longer fit beside the map, and pointing at it gives them. */
const MOST_NAMED = 20;
const LINKS_LISTED = 6;
/** A blue that shows on both themes, since a canvas cannot follow the page's colours. */
const INK = [92, 119, 240];

export function AttentionMap({ weights, columns }: Props): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, setPointed] = useState<[column: number, seen: number]>();
  const size = columns.length;

  // One pixel for each pair, scaled up by the style sheet: 200 columns would be 40,000 elements.
  useEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    const strongest = Math.max(...weights.map((row) => Math.max(...row))) || 1;
    const image = context.createImageData(size, size);
    weights.flat().forEach((weight, at) => image.data.set([...INK, (255 * weight) / strongest], at * 4));
    context.putImageData(image, 0, 0);
  }, [weights, size]);

  const point = ({ currentTarget, clientX, clientY }: MouseEvent): void => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const indexAt = (offset: number): number => clamp(Math.floor((offset / width) * size), 0, size - 1);
    setPointed([indexAt(clientY - top), indexAt(clientX - left)]);
  };

  const links = weights
    .map((row, column) => ({ column, weight: Math.max(...row), seen: row.indexOf(Math.max(...row)) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);
  const names =
    size > MOST_NAMED
      ? []
      : columns.map((name, at) => (
          <span key={at} className="clip">
            {name}
          </span>
        ));

  return (
    <>
      <div className="attention-map">
        <div className="seen" aria-hidden>
          {names}
        </div>
        <div className="rebuilt" aria-hidden>
          {names}
        </div>
        <canvas
          ref={canvas}
          width={size}
          height={size}
          role="img"
          aria-label="Attention map"
          onMouseMove={point}
          onMouseLeave={() => setPointed(undefined)}
        />
      </div>
      <p className="caption muted small">
        {pointed
          ? `To check ${columns[pointed[0]]}, ${percent(weights[pointed[0]][pointed[1]])} of the attention goes to ${columns[pointed[1]]}.`
          : 'Each line shows where the model looks to check that column.'}
      </p>
      <ul aria-label="Strongest links">
        {links.slice(0, LINKS_LISTED).map(({ column, seen, weight }) => (
          <li key={column} className="row">
            <span className="clip spacer">
              {columns[column]} <span className="muted">looks at</span> {columns[seen]}
            </span>
            <span className="muted figure">{percent(weight)}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

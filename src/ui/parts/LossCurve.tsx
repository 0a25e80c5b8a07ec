// The training loss so far. It falls as the model learns the table.
import type { ReactNode } from 'react';
import { useStore } from '../state/store';

export function LossCurve(): ReactNode {
  const losses = useStore((state) => state.losses);
  if (losses.length < 2) return <span className="loss-curve" />;
  const highest = Math.max(...losses);
  const range = highest - Math.min(...losses) || 1;
  const points = losses.map((loss, at) => `${at / (losses.length - 1)},${(highest - loss) / range}`);
  const label = `Training loss, from ${losses[0].toFixed(2)} to ${losses.at(-1)!.toFixed(2)}`;
  return (
    <svg
      className="loss-curve"
      viewBox="0 -0.1 1 1.2"
      preserveAspectRatio="none"
      role="img"
      aria-label={label}
    >
      <polygon points={`0,1.1 ${points.join(' ')} 1,1.1`} />
      <polyline points={points.join(' ')} />
    </svg>
  );
}

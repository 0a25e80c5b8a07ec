// Marks beside the scrollbar where the flags are. A click goes there; the keyboard has J and K.
import type { MouseEvent, ReactNode } from 'react';
import { useStore } from '../state/store';
import { useAnswer, useSnapshot } from '../state/use-answer';
import { ROW_HEIGHT } from './feed';

const MOST_BUCKETS = 160;

export function ScrollMarks(): ReactNode {
  const { viewRows } = useSnapshot();
  const counts = useAnswer('scrollMarks', Math.max(1, Math.min(viewRows, MOST_BUCKETS))) ?? [];
  const most = Math.max(...counts);
  const path = Array.from(counts, (count, at) => {
    const y = ((at + 0.5) / counts.length).toFixed(4);
    return count > 0 ? `M0 ${y}h${(0.35 + (0.65 * count) / most).toFixed(2)}` : '';
  });

  const jump = ({ currentTarget, clientY }: MouseEvent): void => {
    const { top, height } = currentTarget.getBoundingClientRect();
    useStore.setState({ reveal: { position: Math.floor(((clientY - top) / height) * viewRows) } });
  };

  return (
    <div className="scroll-marks">
      <svg
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        style={{ maxHeight: viewRows * ROW_HEIGHT }}
        role="img"
        aria-label="Where the flags are"
        onClick={jump}
      >
        <path d={path.join('')} />
      </svg>
    </div>
  );
}

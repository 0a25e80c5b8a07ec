// The last item of a list that is shown a page at a time.
import type { ReactNode } from 'react';
import { count } from '../../format-count';

export function ShowMore({ hidden, onClick }: { hidden: number; onClick(): void }): ReactNode {
  if (hidden <= 0) return null;
  return (
    <li className="more">
      <button className="link" onClick={onClick}>
        Show more of the other {count(hidden)}
      </button>
    </li>
  );
}

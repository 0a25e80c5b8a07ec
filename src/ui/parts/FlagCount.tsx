// A column's count of flags, where it has any.
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatNumber } from './words';

export function FlagCount({ count }: { count: number }): ReactNode {
  if (count === 0) return null;
  return (
    <span className="flag-count">
      <TriangleAlert role="img" aria-label="Flags:" />
      {formatNumber(count)}
    </span>
  );
}

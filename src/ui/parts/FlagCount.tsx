// A column's count of flags, where it has any.
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../format-count';

export function FlagCount({ count: flags }: { count: number }): ReactNode {
  if (flags === 0) return null;
  return (
    <span className="flag-count">
      <TriangleAlert role="img" aria-label="Flags:" />
      {count(flags)}
    </span>
  );
}

// A checkbox whose state the worker holds. It follows the click at once, and the worker again when that has caught up.
import { useState, type ReactNode } from 'react';
import type { Target } from '../../review/views';
import { setTicked } from '../state/decisions';

export function Tick({
  label,
  target,
  ticked,
}: {
  label: string;
  target: Target;
  ticked: boolean;
}): ReactNode {
  const [clicked, setClicked] = useState<boolean>();
  if (clicked === ticked) setClicked(undefined);
  const change = (checked: boolean): void => {
    setClicked(checked);
    setTicked(target, checked);
  };
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={clicked ?? ticked}
      onChange={(event) => change(event.target.checked)}
    />
  );
}

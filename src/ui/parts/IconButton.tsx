// A button that shows only an icon, and so needs its name spelled out.
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

type Props = ComponentProps<'button'> & { label: string; icon: LucideIcon };

export function IconButton({ label, icon: Icon, ...rest }: Props): ReactNode {
  return (
    <button type="button" className="quiet icon" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

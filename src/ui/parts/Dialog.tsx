// A modal dialog. The browser's own element traps the focus, and gives it back on closing.
import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { showDialog } from '../state/store';
import { IconButton } from './IconButton';

interface Props {
  title: string;
  wide?: boolean;
  children: ReactNode;
  footer?: ReactNode;
  onClose?(): void;
}

export function Dialog({
  title,
  wide,
  children,
  footer,
  onClose = () => showDialog(undefined),
}: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    return () => dialog.close();
  }, []);

  return (
    <dialog ref={ref} className={wide ? 'wide' : undefined} aria-labelledby={titleId} onCancel={onClose}>
      <h2 id={titleId}>{title}</h2>
      <div className="dialog-body" tabIndex={0}>
        {children}
      </div>
      {footer && <footer>{footer}</footer>}
      <IconButton label="Close" icon={X} onClick={onClose} />
    </dialog>
  );
}

// What the cell, row and group panels share: the heading, the decision buttons and the editor.
import { ChevronDown, ChevronUp } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { IconButton } from '../parts/IconButton';
import { decide } from '../state/decisions';
import { stopEditing, takeHeldText } from '../state/editing';
import { stepFlag, stepGroup } from '../state/navigation';
import { useStore } from '../state/store';

interface HeadingProps {
  address?: string;
  title: string;
  steps: 'flag' | 'group';
}

export function Heading({ address, title, steps }: HeadingProps): ReactNode {
  const step = steps === 'flag' ? stepFlag : stepGroup;
  return (
    <header>
      <h2 className="clip spacer" title={title}>
        {address && <span className="address">{address}</span>} {title}
      </h2>
      <IconButton label={`Previous ${steps}`} icon={ChevronUp} onClick={() => step(-1)} />
      <IconButton label={`Next ${steps}`} icon={ChevronDown} onClick={() => step(1)} />
    </header>
  );
}

interface ActionProps {
  label: string;
  shortcut: string;
  primary?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function Action({ label, shortcut, primary, ...rest }: ActionProps): ReactNode {
  return (
    <button className={primary ? 'primary wide' : undefined} aria-keyshortcuts={shortcut} {...rest}>
      {label} <kbd aria-hidden>{shortcut}</kbd>
    </button>
  );
}

export function KeepOrLater({ keep = 'Keep' }: { keep?: string }): ReactNode {
  return (
    <>
      <Action label={keep} shortcut="R" onClick={() => decide({ type: 'keep' })} />
      <Action label="Later" shortcut="L" onClick={() => decide({ type: 'later' })} />
    </>
  );
}

/** Gives the keyboard back to the grid's selected cell. */
function closeEditor(): void {
  stopEditing();
  document.querySelector('[data-selected]')?.closest<HTMLElement>('.ag-cell')?.focus({ preventScroll: true });
}

function beginTyping(field: HTMLTextAreaElement | null): void {
  if (!field) return;
  const held = takeHeldText();
  field.focus();
  if (held) field.value = held;
  else field.select();
}

export function Editor({ text, label }: { text: string; label: string }): ReactNode {
  const reach = useStore((state) => state.editing);
  const save = (form: FormData): void => {
    // A text area turns every line end into one kind, which alone is no edit.
    const typed = form.get('text') as string;
    decide({ type: 'edit', text: typed === text.replace(/\r\n?/g, '\n') ? text : typed }, reach);
    closeEditor();
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key === 'Escape') closeEditor();
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.currentTarget.form!.requestSubmit();
  };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        save(new FormData(event.currentTarget));
      }}
    >
      <label className="stack small">
        {label}
        <textarea
          name="text"
          rows={1}
          ref={beginTyping}
          spellCheck={false}
          defaultValue={text}

          onKeyDown={onKeyDown}
        />
      </label>
      <div className="actions">
        <button className="primary">Save</button>
        <button type="button" onClick={closeEditor}>
          Cancel
        </button>
      </div>
    </form>
  );
}

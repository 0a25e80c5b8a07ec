// What the cell, row and group panels share: the heading, the decision buttons and the editor.
import { ChevronDown, ChevronUp } from 'lucide-react';
import type { FocusEvent, ReactNode } from 'react';
import { counted } from '../../format-count';
import { IconButton } from '../parts/IconButton';
import type { Choices } from '../state/choices';
import { inTurn } from '../state/connection';
import { decide } from '../state/decisions';
import { closeEditor, leaveEditor, setTyped, startEditing } from '../state/editing';
import { stepFlag, stepGroup } from '../state/navigation';
import type { Draft } from '../state/store';

interface HeadingProps {
  address?: string;
  title: string;
  steps: 'flag' | 'group';
}

/** A group's boxes are then a few Tabs away, whatever opened it. */
function takeFocus(heading: HTMLElement | null): void {
  if (!document.activeElement?.matches('input, textarea')) heading?.focus();
}

export function Heading({ address, title, steps }: HeadingProps): ReactNode {
  const step = steps === 'flag' ? stepFlag : stepGroup;
  return (
    <header>
      <h2 className="clip spacer" title={title} tabIndex={-1} ref={steps === 'group' ? takeFocus : undefined}>
        {address && <span className="address">{address}</span>} {title}
      </h2>
      <IconButton label={`Previous ${steps}`} icon={ChevronUp} onClick={() => step(-1)} />
      <IconButton label={`Next ${steps}`} icon={ChevronDown} onClick={() => step(1)} />
    </header>
  );
}

export function Actions({ target, choices, edit }: Choices): ReactNode {
  return (
    <div className="actions">
      {choices.map(({ label, key, verdict }) => (
        <button
          key={verdict.type}
          className={key === 'a' ? 'primary wide' : undefined}
          aria-keyshortcuts={key?.toUpperCase()}
          onClick={() => decide(target, verdict)}
        >
          {label} {key && <kbd aria-hidden>{key.toUpperCase()}</kbd>}
        </button>
      ))}
      {edit && (
        <button aria-keyshortcuts="E" onClick={startEditing}>
          Edit <kbd aria-hidden>E</kbd>
        </button>
      )}
    </div>
  );
}

function beginTyping(field: HTMLTextAreaElement | null): void {
  if (!field) return;
  field.focus();
  field.setSelectionRange(field.dataset.untouched ? 0 : field.value.length, field.value.length);
}

/** Switching to another window is not leaving the editor. */
function onBlur({ currentTarget, relatedTarget }: FocusEvent): void {
  if (relatedTarget && !currentTarget.contains(relatedTarget)) leaveEditor();
}

export function Editor({ cells, before, typed }: Draft): ReactNode {
  return (
    <div className="editor stack" onBlur={onBlur}>
      <label className="stack small">
        {cells > 1 ? `New value for ${counted(cells, 'cell')}` : 'New value'}
        <textarea
          rows={1}
          ref={beginTyping}
          spellCheck={false}
          data-untouched={typed === undefined || undefined}
          value={typed ?? before}
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
      <div className="actions">
        <button className="primary" onClick={() => inTurn(() => closeEditor('save'))}>
          Save
        </button>
        <button onClick={() => inTurn(() => closeEditor('cancel'))}>Cancel</button>
      </div>
    </div>
  );
}

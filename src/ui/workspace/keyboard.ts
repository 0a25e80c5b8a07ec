// The keys of the review. They work wherever the focus is, except in a text field or a dialog.
import { ask, inTurn } from '../state/connection';
import { decide, travel } from '../state/decisions';
import { holdKey, startEditing } from '../state/editing';
import { stepBack, stepFlag, stepGroup } from '../state/navigation';
import { say, showDialog, useStore } from '../state/store';

const TEXT_FIELDS = 'textarea,  input:not([type=checkbox], [type=range])';

export function copyCell(): void {
  inTurn(async () => {
    const { cell } = useStore.getState();
    if (!cell || cell.column < 0) return;
    const { text } = await ask('inspect', cell);
    await navigator.clipboard.writeText(text);
    say('Copied the cell.');
  });
}

function commandAction(key: string, shift: boolean): (() => void) | undefined {
  if (key === 'z') return () => travel(shift ? 'redo' : 'undo');
  if (key === 'y') return () => travel('redo');
  if (key === 'f') return focusSearch;
  if (key === 'c' && !shift && !getSelection()?.toString()) return copyCell;
  return undefined;
}

function focusSearch(): void {
  document.getElementById('search')?.focus();
}

function plainAction(key: string, { shiftKey, code, target }: KeyboardEvent): (() => void) | undefined {
  const reach = shiftKey ? 'group' : 'cell';
  const step = shiftKey ? stepGroup : stepFlag;
  const actions: Record<string, (() => void) | undefined> = {
    j: () => step(1),
    k: () => step(-1),
    a: () => decide({ type: 'accept' }, reach),
    r: () => decide({ type: 'keep' }, reach),
    l: () => decide({ type: 'later' }, reach),
    e: () => startEditing(reach),
    f2: () => startEditing(reach),
    enter: (target as Element).closest('.ag-cell') ? () => startEditing(reach) : undefined,
    escape: stepBack,
    '/': focusSearch,
    '?': () => showDialog('help'),
  };
  // With Shift held a digit's key gives a symbol, so its place on the keyboard counts.
  const digit = /^(?:Digit|Numpad)([1-3])$/.exec(code)?.[1];
  if (digit && key.length === 1) return () => decide({ type: 'accept', pick: Number(digit) - 1 }, reach);
  return actions[key];
}

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const walks = key === 'j' || key === 'k';
  // Walking works from a filter's list too, since that is what follows choosing a filter.
  const field = (event.target as Element).closest(walks ? TEXT_FIELDS : `${TEXT_FIELDS}, select`);
  const busy = field ?? document.querySelector('dialog[open], :popover-open');
  if (busy || event.altKey || useStore.getState().snapshot?.file.partial) return;
  const commanded = event.ctrlKey || event.metaKey;
  if (!commanded && holdKey(event.key)) return event.preventDefault();
  const action = commanded ? commandAction(key, event.shiftKey) : plainAction(key, event);
  if (!action) return;
  event.preventDefault();
  // A held key may walk or undo, but must not accept group after group unseen.
  if (!event.repeat || commanded || walks) action();
}

export function listenToKeys(signal: AbortSignal): void {
  addEventListener('keydown', onKeyDown, { signal });
}

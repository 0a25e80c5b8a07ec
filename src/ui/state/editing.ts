// Opening the editor. It waits for the worker, so keys typed meanwhile are held for it and never act as shortcuts.
import { inTurn } from './connection';
import { decide } from './decisions';
import { useStore } from './store';

type Reach = 'cell' | 'group';

let held: { text: string; reach: Reach; queued: boolean } | undefined;

export function startEditing(reach: Reach): void {
  const mine = { text: '', reach, queued: true };
  held = mine;
  inTurn(() => {
    mine.queued = false;
    const { cell, group } = useStore.getState();
    const column = (cell ?? group)?.column ?? -1;
    if (column >= 0) useStore.setState({ editing: cell ? reach : 'group' });
  });
}

export function stopEditing(): void {
  held = undefined;
  inTurn(() => useStore.setState({ editing: undefined }));
}

/** Takes the key if an editor is on its way. */
export function holdKey(key: string): boolean {
  if (!held || !(held.queued || useStore.getState().editing)) return false;
  if (key.length === 1) held.text += key;
  if (key === 'Backspace') held.text = held.text.slice(0, -1);
  if (key === 'Enter' && held.text) decide({ type: 'edit', text: held.text }, held.reach);
  if (key === 'Enter' || key === 'Escape') stopEditing();
  return true;
}

/** For the editor, as it opens. */
export function takeHeldText(): string | undefined {
  const text = held?.text;
  held = undefined;
  return text;
}

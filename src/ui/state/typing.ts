// Tells a shortcut from typing. A key is a shortcut only where its button is on show, and otherwise starts an edit.
// A word may begin with shortcuts, as "returned" does: its next letter takes them back and puts them in the editor.
import type { Cell } from '../../review/views';
import { currentChoices } from './choices';
import { ask, inTurn } from './connection';
import { decideShown, endEcho, gestureNow, type Gesture } from './decisions';
import { closeEditor, openEditor, setTyped } from './editing';
import { goBack, moveToGroup, returnTo, walkToFlag } from './navigation';
import { useStore } from './store';

/** The longest pause within a word. */
const PAUSE_MS = 1000;
/** More shortcuts in a row than this are meant as shortcuts. */
const LONGEST_OPENING = 4;

/** The shortcuts just pressed, which may yet turn out to begin a word. */
interface Opening {
  cell: Cell;
  group?: string;
  byHand?: boolean;
  text: string;
  /** How many steps they logged. */
  steps: number;
  at: number;
}

let opening: Opening | undefined;
let waiting = 0;

/** While this holds, every key must come through `pressKey`, to keep its place in the text. */
export function keysAreWaiting(): boolean {
  return waiting > 0;
}

/** Whether a character pressed now may belong to a text that has begun. */
export function mayBeTyping(): boolean {
  const { cell, draft } = useStore.getState();
  return (
    Boolean(draft) || (cell !== undefined && (waiting > 0 || liveOpening(performance.now()) !== undefined))
  );
}

/** For any other act: what was pressed before it stands. */
export function endOpening(): void {
  inTurn(() => {
    opening = undefined;
    endEcho();
  });
}

/** Takes a character, Enter, Backspace or Escape. */
export function pressKey(key: string): void {
  const gesture = { ...gestureNow(), isKey: true };
  waiting++;
  inTurn(() => (useStore.getState().draft ? typeKey(key) : takeKey(key, gesture)).finally(() => waiting--));
}

function liveOpening(at: number): Opening | undefined {
  return opening && at - opening.at < PAUSE_MS ? opening : undefined;
}

async function typeKey(key: string): Promise<void> {
  const { typed = '' } = useStore.getState().draft!;
  if (key === 'Enter' || key === 'Escape') await closeEditor(key === 'Enter' ? 'save' : 'cancel');
  else setTyped(key === 'Backspace' ? typed.slice(0, -1) : typed + key);
}

async function takeKey(key: string, gesture: Gesture): Promise<void> {
  const live = liveOpening(gesture.at);
  opening = undefined;
  const { cell, group, byHand } = useStore.getState();
  const hasMoved = live !== undefined && (live.cell.row !== cell?.row || live.cell.column !== cell.column);
  const remember = (steps: number): void => {
    const goesOn = live?.byHand && live.text.length < LONGEST_OPENING;
    const start = goesOn
      ? live
      : cell && cell.column >= 0 && { cell, group: group?.id, byHand, text: '', steps: 0 };
    if (start) opening = { ...start, text: start.text + key, steps: start.steps + steps, at: gesture.at };
  };

  if (key === 'Backspace') return;
  if (key === 'Escape') return goBack();
  if (key === 'Enter') {
    if (!live || !/^\d/.test(live.text)) return openEditor();
    await takeBack(live, '');
    return closeEditor('save');
  }
  if (/^[jk]$/i.test(key)) {
    if (live?.byHand ?? byHand) remember(0);
    const direction = /j/i.test(key) ? 1 : -1;
    return /[JK]/.test(key) ? moveToGroup(direction) : walkToFlag(direction);
  }

  const shown = await currentChoices();
  const takesText = cell !== undefined && cell.column >= 0;
  const shortcut = takesText ? key : key.toLowerCase();
  const isPick = !byHand && /^[1-9]$/.test(key) && Number(key) <= (shown?.picks ?? 0);
  const verdict = isPick
    ? { type: 'accept' as const, pick: Number(key) - 1 }
    : shown?.choices.find((choice) => choice.key === shortcut)?.verdict;
  if (live && (!hasMoved || (!verdict && /\p{Ll}/u.test(key)))) return takeBack(live, key);
  if (shown && verdict) remember(Number(await decideShown(shown.target, verdict, gesture)));
  else if (shortcut === 'e') await openEditor();
  else if (takesText && key !== ' ') await openEditor(key);
}

async function takeBack({ cell, group, text, steps }: Opening, key: string): Promise<void> {
  for (let step = 0; step < steps; step++) await ask('undo');
  useStore.setState({ message: undefined, question: undefined });
  await returnTo(cell, group);
  await openEditor(text + key);
}

// Carries out a decision, and says what it did and what it taught.
import { count, counted } from '../../format-count';
import type { RoleChoice } from '../../detect/findings';
import type { Outcome, Target, Verdict } from '../../review/views';
import type { Snapshot } from '../../worker/api';
import { percent } from '../parts/words';
import { ask, inTurn } from './connection';
import { goToCell, moveToFlag, moveToGroup } from './navigation';
import { useSettings } from './settings';
import { say, useStore } from './store';

const FEW_ROWS = 20;
const MUCH_OF_A_TABLE = 0.1;
/** Nobody has read the next group by then, so the same key again is a bounce. */
export const KEY_ECHO_MS = 300;

export function describeOutcome({ label, more, cleared }: Outcome): string {
  const lessons = [
    more > 0 && `${count(more)} more like this`,
    cleared > 0 && `${count(cleared)} cleared`,
  ].filter(Boolean);
  return lessons.length > 0 ? `${label}. ${lessons.join('; ')}.` : `${label}.`;
}

export function announce(outcome: Outcome): void {
  say(describeOutcome(outcome), { label: 'Undo', run: () => travel('undo') });
  if (outcome.offers.length > 0) useStore.setState({ offers: outcome.offers });
}

/** When the user acted, and on which findings. */
export interface Gesture {
  at: number;
  seen?: number;
  isKey?: boolean;
}

export function gestureNow(): Gesture {
  return { at: performance.now(), seen: useStore.getState().seen };
}

/** The last time that a decision moved the selection on by itself. */
let movedOn: { at: number; by?: Verdict['type'] } = { at: 0 };

/** Whether a gesture came too soon to be about what the page has moved on to. */
function isEcho({ at, isKey }: Gesture, { type }: Verdict): boolean {
  return at < movedOn.at + (isKey && type === movedOn.by ? KEY_ECHO_MS : 0);
}

/** A key that follows a click or another key is no bounce. */
export function endEcho(): void {
  movedOn = { at: movedOn.at };
}

/** Asks first where one key would drop much of the table. False if it did not need to. */
async function askBeforeDropping(target: Target, verdict: Verdict, seen?: number): Promise<boolean> {
  if (target.type !== 'group' || verdict.type !== 'accept') return false;
  const group = (await ask('groups')).find(({ id }) => id === target.id);
  const { rowCount } = useStore.getState().snapshot!.file;
  if (group?.type !== 'duplicates' || group.open < Math.max(FEW_ROWS, rowCount * MUCH_OF_A_TABLE))
    return false;
  const question = {
    title: `Drop ${percent(group.open / rowCount)} of the rows?`,
    text: group.reason,
    yes: 'Drop them',
    onYes: () => inTurn(async () => (await carryOut(target, verdict, seen)) && moveOn(target, verdict)),
  };
  useStore.setState({ question });
  return true;
}

/** False if it changed nothing. */
export async function carryOut(target: Target, verdict: Verdict, seen?: number): Promise<boolean> {
  const outcome = await ask('decide', target, verdict, seen);
  if (outcome.count === 0) say('Nothing changed.');
  else announce(outcome);
  return outcome.count > 0;
}

export async function moveOn(target: Target, { type }: Verdict): Promise<void> {
  if (type === 'reopen' || (target.type !== 'group' && !useSettings.getState().advance)) return;
  await (target.type === 'group' ? moveToGroup(1, 'awaiting') : moveToFlag(1));
  movedOn = { at: performance.now(), by: type };
}

/** Decides what the inspector shows. False if no step was logged. */
export async function decideShown(target: Target, verdict: Verdict, gesture: Gesture): Promise<boolean> {
  if (isEcho(gesture, verdict) || (await askBeforeDropping(target, verdict, gesture.seen))) return false;
  const done = await carryOut(target, verdict, gesture.seen);
  if (done) await moveOn(target, verdict);
  return done;
}

/** For a button, which names what it was drawn for. */
export function decide(target: Target, verdict: Verdict): void {
  const gesture = gestureNow();
  inTurn(() => decideShown(target, verdict, gesture));
}

/** Unticking is a decision like Later, so it lasts. */
export function setTicked(target: Target, ticked: boolean): void {
  inTurn(() => carryOut(target, { type: ticked ? 'reopen' : 'later' }));
}

/** A column is evidence about the others, so its role moves their flags too. This says by how much. */
export function changeRole(column: number, role?: RoleChoice): void {
  const elsewhere = ({ summary }: Snapshot): number => summary.flagged - summary.columns[column].flagged;
  inTurn(async () => {
    const before = useStore.getState().snapshot!;
    const stop = useStore.subscribe(({ snapshot }) => {
      if (snapshot?.file.id !== before.file.id) return stop();
      if (snapshot === before || snapshot.check.status !== 'done') return;
      stop();
      const gain = elsewhere(snapshot) - elsewhere(before);
      const change = counted(Math.abs(gain), gain > 0 ? 'more flag' : 'fewer flag');
      const name = before.file.columns[column];
      say(
        gain === 0
          ? 'Checked again.'
          : `Checked again. The other columns have ${change}, since ${name} is evidence about them.`,
      );
    });
    await ask('setRole', column, role);
  });
}

export function travel(direction: 'undo' | 'redo'): void {
  inTurn(async () => {
    const outcome = await ask(direction);
    if (!outcome) return say(`Nothing to ${direction}.`);
    const { cell, label } = outcome;

    say(
      `${direction === 'undo' ? 'Undone' : 'Redone'}: ${label}.`,
      cell && { label: 'Show', run: () => goToCell(cell) },
    );
  });
}

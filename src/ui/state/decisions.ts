// Turns a click or a key into a decision, and says what it did and what it taught.
import type { Outcome, Target, Verdict } from '../../review/views';
import { formatNumber } from '../parts/words';
import { ask, inTurn } from './connection';
import { goToCell, moveToFlag, moveToGroup } from './navigation';
import { useSettings } from './settings';
import { say, useStore } from './store';

/** How far a decision about the selected cell reaches. `value` is every cell of its column with its text. */
export type Reach = 'cell' | 'group' | 'value';

export function describeOutcome({ label, more, cleared }: Outcome): string {
  const lessons = [
    more > 0 && `${formatNumber(more)} more like this`,
    cleared > 0 && `${formatNumber(cleared)} cleared`,
  ].filter(Boolean);
  return lessons.length > 0 ? `${label}. ${lessons.join('; ')}.` : `${label}.`;
}

export function announce(outcome: Outcome): void {
  say(describeOutcome(outcome), { label: 'Undo', run: () => travel('undo') });
  useStore.setState({ rewrite: outcome.rewrite });
}

async function targetOf(reach: Reach): Promise<Target | undefined> {
  const { cell, group } = useStore.getState();
  if (!cell) return group && { type: 'group', ...group };
  if (reach === 'value') return { type: 'value', ...cell };
  if (reach === 'group') {
    const id =
      cell.column < 0
        ? (await ask('groups')).find(({ type }) => type === 'duplicates')?.id
        : (await ask('inspect', cell)).group?.id;
    if (id) return { type: 'group', id, except: id === group?.id ? group.except : [] };
  }
  return cell.column < 0 ? { type: 'row', row: cell.row } : { type: 'cell', ...cell };
}

/** Decides the selected cell or, with none selected, the open group. */
export function decide(verdict: Verdict, reach: Reach = 'cell'): void {
  inTurn(async () => {
    const target = await targetOf(reach);
    if (!target) return say('Choose a cell or a group first. Press J for the next flag.');
    useStore.setState({ editing: undefined });
    const outcome = await ask('decide', target, verdict);
    if (outcome.count === 0) {
      return say(
        verdict.type === 'accept' ? 'No suggestion to accept. Press E to type a value.' : 'Nothing changed.',
      );
    }
    announce(outcome);
    // An offer to rewrite the like cells is worth stopping for.
    if (outcome.rewrite) return;
    if (!useStore.getState().cell) await moveToGroup(1);
    else if (useSettings.getState().advance) await moveToFlag(1);
  });
}

export function acceptAbove(score: number): void {
  inTurn(async () => announce(await ask('decide', { type: 'above', score }, { type: 'accept' })));
}

export function startEditing(reach: 'cell' | 'group'): void {
  inTurn(() => {
    const { cell, group } = useStore.getState();
    if (cell ? cell.column >= 0 : group) useStore.setState({ editing: cell ? reach : 'group' });
  });
}

export function travel(direction: 'undo' | 'redo'): void {
  inTurn(async () => {
    const outcome = await ask(direction);
    if (!outcome) return say(`Nothing to ${direction}.`);
    const { cell, label } = outcome;
    useStore.setState({ rewrite: undefined });
    say(
      `${direction === 'undo' ? 'Undone' : 'Redone'}: ${label}.`,
      cell && { label: 'Show', run: () => goToCell(cell) },
    );
  });
}

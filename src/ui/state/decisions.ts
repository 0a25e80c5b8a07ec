// Turns a click or a key into a decision, and says what it did and what it taught.
import { count } from '../../counting';
import type { Outcome, Target, Verdict } from '../../review/views';
import { percent } from '../parts/words';
import { ask, inTurn } from './connection';
import { goToCell, moveToFlag, moveToGroup } from './navigation';
import { useSettings } from './settings';
import { say, useStore } from './store';

/** How far a decision about the selected cell reaches. `value` is every cell of its column with its text. */
type Reach = 'cell' | 'group' | 'value';

const FEW_ROWS = 20;
const MUCH_OF_A_TABLE = 0.1;

export function describeOutcome({ label, more, cleared }: Outcome): string {
  const lessons = [
    more > 0 && `${count(more)} more like this`,
    cleared > 0 && `${count(cleared)} cleared`,
  ].filter(Boolean);
  return lessons.length > 0 ? `${label}. ${lessons.join('; ')}.` : `${label}.`;
}

export function announce(outcome: Outcome): void {
  say(describeOutcome(outcome), { label: 'Undo', run: () => travel('undo') });
  if (outcome.rewrite) useStore.setState({ rewrite: outcome.rewrite.id });
}

async function targetOf(reach: Reach): Promise<Target | undefined> {
  const { cell, group } = useStore.getState();
  if (!cell) return group && { type: 'group', id: group.id, except: group.except };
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

/** Asks first where one key would drop much of the table. False if it did not need to. */
async function askBeforeDropping(target: Target, verdict: Verdict): Promise<boolean> {
  if (target.type !== 'group' || verdict.type !== 'accept') return false;
  const group = (await ask('groups')).find(({ id }) => id === target.id);
  const { rowCount } = useStore.getState().snapshot!.file;
  if (group?.type !== 'duplicates' || group.open < Math.max(FEW_ROWS, rowCount * MUCH_OF_A_TABLE))
    return false;
  const question = {
    title: `Drop ${percent(group.open / rowCount)} of the rows?`,
    text: group.reason,
    yes: 'Drop them',
    onYes: () => inTurn(() => carryOut(target, verdict)),
  };
  useStore.setState({ question });
  return true;
}

async function carryOut(target: Target, verdict: Verdict): Promise<void> {
  const outcome = await ask('decide', target, verdict);
  if (outcome.count === 0) {
    return say(
      verdict.type === 'accept' ? 'No suggestion to accept. Press E to type a value.' : 'Nothing changed.',
    );
  }
  announce(outcome);
  const { cell, group } = useStore.getState();
  // A cell decided on its own is no longer one of the group's exceptions.
  if (cell && group?.column === cell.column) {
    useStore.setState({ group: { ...group, except: group.except.filter((row) => row !== cell.row) } });
  }
  if (!cell) await moveToGroup(1);
  else if (useSettings.getState().advance) await moveToFlag(1);
}

/** Decides the selected cell or, with none selected, the open group. */
export function decide(verdict: Verdict, reach: Reach = 'cell'): void {
  inTurn(async () => {
    const target = await targetOf(reach);
    if (!target) return say('Choose a cell or a group first. Press J for the next flag.');
    useStore.setState({ editing: undefined });
    if (!(await askBeforeDropping(target, verdict))) await carryOut(target, verdict);
  });
}

export function acceptAbove(score: number): void {
  inTurn(async () => announce(await ask('decide', { type: 'above', score }, { type: 'accept' })));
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

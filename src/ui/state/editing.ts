// The editor's text. It is kept in the store, so that it outlives redrawing, and leaving the editor saves it.
import { counted } from '../../format-count';
import { quote } from '../../detect/wording';
import { currentChoices } from './choices';
import { inTurn } from './connection';
import { carryOut, moveOn } from './decisions';
import { say, useStore, type Draft } from './store';

/** A text area turns every line end into a line feed, which is no edit. */
export function withLineEndsOf(before: string, typed: string): string {
  if (typed === before || typed === before.replace(/\r\n?/g, '\n')) return before;
  return before.includes('\r\n') ? typed.replace(/\r?\n/g, '\r\n') : typed;
}

export function isDirty(draft: Draft | undefined): draft is Draft & { typed: string } {
  if (draft?.typed === undefined) return false;
  return Boolean(draft.retypable) || withLineEndsOf(draft.before, draft.typed) !== draft.before;
}

export async function openEditor(typed?: string): Promise<void> {
  const { target, edit } = (await currentChoices()) ?? {};
  if (target && edit) useStore.setState({ draft: { target, ...edit, typed } });
  else if (target?.type === 'cell') say('This row is dropped. Restore it to edit its cells.');
}

export function startEditing(): void {
  inTurn(() => openEditor());
}

export function setTyped(typed: string): void {
  useStore.setState(({ draft }) => ({ draft: draft && { ...draft, typed } }));
}

/** `leave` is a click or a Tab elsewhere: it saves one cell, and asks about many. */
export async function closeEditor(how: 'save' | 'cancel' | 'leave'): Promise<void> {
  const { draft } = useStore.getState();
  if (!draft) return;
  useStore.setState({ draft: undefined });
  if (how !== 'leave') focusSelection();
  if (how === 'cancel' || !isDirty(draft)) return;
  const { target, cells, formula } = draft;
  const verdict = { type: 'edit', text: withLineEndsOf(draft.before, draft.typed) } as const;
  if (formula) {
    const others = formula.array ? ` The other cells of ${formula.array} become plain values too.` : '';
    const text = `This cell holds the formula ${quote(formula.text)}. With ${quote(verdict.text)} in its place, it will no longer follow its inputs.${others}`;
    const onYes = (): void => inTurn(() => carryOut(target, { ...verdict, overFormula: true }));
    useStore.setState({ question: { title: 'Replace the formula?', text, yes: 'Replace it', onYes } });
  } else if (how === 'leave' && cells > 1) {
    const text = `You typed ${quote(verdict.text)} for ${counted(cells, 'cell')} that hold ${quote(draft.before)}.`;
    const onYes = (): void => inTurn(() => carryOut(target, verdict));
    useStore.setState({ question: { title: 'Save what you typed?', text, yes: 'Save', onYes } });
  } else if ((await carryOut(target, verdict)) && how === 'save') {
    await moveOn(target, verdict);
  }
}

export function leaveEditor(): void {
  inTurn(() => closeEditor('leave'));
}

function focusSelection(): void {
  const cell = document.querySelector('[data-selected]')?.closest<HTMLElement>('.ag-cell');
  (cell ?? document.querySelector<HTMLElement>('.inspector h2'))?.focus({ preventScroll: true });
}

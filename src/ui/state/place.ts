// Saves the user's place with the review, and returns to it when the review opens.
import { ask, inTurn, report } from './connection';
import { applyView } from './navigation';
import { useStore, type Place, type State } from './store';

const PLACE_VERSION = 1;
const PLACE_KEYS = ['filters', 'lens', 'cell', 'group', 'top', 'tab'] as const;

/** The review that this tab had open. It is kept in the history entry, which survives a reload. */
export function reviewOfThisTab(): string | undefined {
  return history.state?.review;
}

function openReview({ snapshot }: State): string | undefined {
  return snapshot?.file.partial ? undefined : snapshot?.file.id;
}

async function restorePlace(): Promise<void> {
  const saved = useStore.getState().snapshot?.file.place as (Place & { version: number }) | undefined;
  if (saved?.version !== PLACE_VERSION) return;
  const { filters, lens, cell, group, top, tab } = saved;
  useStore.setState({ filters, lens, cell, group, top, tab });
  await applyView(top, cell?.column);
}

export function rememberPlace(): void {
  useStore.subscribe((state, before) => {
    const review = openReview(state);
    const savedAs = review && state.snapshot?.file.savedAs;
    if (savedAs !== reviewOfThisTab() && state.snapshot !== before.snapshot)
      history.replaceState({ review: savedAs }, '');
    if (review !== openReview(before)) {
      inTurn(restorePlace);
    } else if (review && PLACE_KEYS.some((key) => state[key] !== before[key])) {
      const place = Object.fromEntries(PLACE_KEYS.map((key) => [key, state[key]]));
      ask('savePlace', { version: PLACE_VERSION, ...place }).catch(report);
    }
  });
}

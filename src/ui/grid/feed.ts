// Keeps the grid in step with the store: its rows, their number, the scroll and the focus.
import type { GridApi } from 'ag-grid-community';
import type { RowView } from '../../review/views';
import { ask, report } from '../state/connection';
import { useStore, type State } from '../state/store';

export const ROW_HEIGHT = 28;
export const BLOCK_ROWS = 50;
/** The grid draws new rows over the next few frames, and has no event for when it has. */
const DRAWING_MS = 80;

type Grid = GridApi<RowView>;

/** Asks again if the review changed meanwhile, since events and answers travel by different ports. */
async function currentRows(start: number, end: number): Promise<RowView[]> {
  for (;;) {
    const before = useStore.getState();
    const rows = await ask('rows', start, end);
    const after = useStore.getState();
    if (before.snapshot?.revision === after.snapshot?.revision && before.view === after.view) return rows;
  }
}

/** Redraws only the rows that differ. Reloading the grid's cache would build every cell again. */
async function patchRows(grid: Grid): Promise<void> {
  const blocks = new Set<number>();
  grid.forEachNode(({ rowIndex }) => blocks.add(rowIndex! - (rowIndex! % BLOCK_ROWS)));
  const patches = [...blocks].map(async (start) => {
    const rows = await currentRows(start, start + BLOCK_ROWS);
    if (grid.isDestroyed()) return;
    grid.forEachNode((node) => {
      const fresh = rows[node.rowIndex! - start];
      if (fresh && node.data && JSON.stringify(fresh) !== JSON.stringify(node.data)) node.updateData(fresh);
    });
  });
  await Promise.all(patches);
}

function show(grid: Grid, { position, column, align }: NonNullable<State['reveal']>): void {
  if (position < 0 || position >= grid.getDisplayedRowCount()) return;
  const { top, bottom } = grid.getVerticalPixelRange();
  const inSight = position * ROW_HEIGHT >= top && (position + 1) * ROW_HEIGHT <= bottom;
  if (align || !inSight) grid.ensureIndexVisible(position, align ?? 'middle');
  if (column === undefined) return;
  if (column >= 0) grid.ensureColumnVisible(String(column), align ? 'middle' : 'auto');
  if (!align) grid.setFocusedCell(position, String(column));
}

/** Returns a function that stops it. */
export function feedGrid(grid: Grid): () => void {
  const fileId = useStore.getState().snapshot?.file.id;
  const isMine = (): boolean => !grid.isDestroyed() && useStore.getState().snapshot?.file.id === fileId;
  const viewRows = (): number => useStore.getState().snapshot?.viewRows ?? 0;
  let loading = 0;
  let drawn: number | undefined;

  const load = async (work: Promise<void>): Promise<void> => {
    loading++;
    clearTimeout(drawn);
    await work.catch((fault) => isMine() && report(fault));
    if (--loading > 0) return;
    drawn = window.setTimeout(() => isMine() && useStore.setState({ gridBehind: false }), DRAWING_MS);
  };

  const resize = (): void => {
    grid.setRowCount(viewRows(), true);
    if (viewRows() === 0) void load(Promise.resolve());
  };

  grid.setGridOption('datasource', {
    getRows: ({ startRow, endRow, successCallback, failCallback }) => {
      const answered = currentRows(startRow, endRow).then((rows) => {
        if (isMine()) successCallback(rows, viewRows());
      });
      answered.catch(failCallback);
      void load(answered);
    },
  });
  resize();
  const { reveal } = useStore.getState();
  if (reveal) show(grid, reveal);

  return useStore.subscribe((state, before) => {
    if (!isMine()) return;
    if (state.view !== before.view || state.snapshot?.viewRows !== before.snapshot?.viewRows) {
      grid.refreshInfiniteCache();
      resize();
    } else if (state.snapshot !== before.snapshot) {
      void load(patchRows(grid));
    }
    if (state.reveal && state.reveal !== before.reveal) show(grid, state.reveal);
  });
}

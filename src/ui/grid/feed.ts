// Keeps the grid in step with the store: its rows, their number, the scroll and the focus.
import type { GridApi } from 'ag-grid-community';
import type { RowView } from '../../review/views';
import { ask, report } from '../state/connection';
import { useStore, type State } from '../state/store';

export const ROW_HEIGHT = 28;
/** Rows that are drawn beyond each edge. */
export const ROW_BUFFER = 2;
export const BLOCK_ROWS = 50;
/** The grid draws new rows over the next few frames, and has no event for when it has. */
const DRAWING_MS = 80;
/** Given more rows, the grid takes a frame or two to grow, and until then cannot scroll to them. */
const GROWING_FRAMES = 10;

type Grid = GridApi<RowView>;

/** Events and answers travel by different ports, so rows may arrive after the news that outdates them. */
function isOutdated({ snapshot, view }: State): boolean {
  const now = useStore.getState();
  return snapshot !== now.snapshot || view !== now.view;
}

/** Redraws only the rows that differ. Reloading the grid's cache would build every cell again. */
async function patchRows(grid: Grid): Promise<void> {
  const asked = useStore.getState();
  const blocks = new Set<number>();
  grid.forEachNode(({ rowIndex }) => blocks.add(rowIndex! - (rowIndex! % BLOCK_ROWS)));
  const patches = [...blocks].map(async (start) => {
    const rows = await ask('rows', start, start + BLOCK_ROWS);
    if (grid.isDestroyed() || isOutdated(asked)) return;
    grid.forEachNode((node) => {
      const fresh = rows[node.rowIndex! - start];
      if (fresh && node.data && JSON.stringify(fresh) !== JSON.stringify(node.data)) node.updateData(fresh);
    });
  });
  await Promise.all(patches);
}

/** The position at the top of the grid. Past the browser's tallest element the grid rescales its scroll, and pixels mislead. */
function topPosition(grid: Grid): number {
  const byPixels = grid.getVerticalPixelRange().top / ROW_HEIGHT;
  const drawn = grid.getFirstDisplayedRowIndex();
  return byPixels < drawn ? drawn + ROW_BUFFER : byPixels;
}

export function rememberScroll(grid: Grid): void {
  if (!grid.isDestroyed()) useStore.setState({ top: Math.round(topPosition(grid)) });
}

function isInSight(grid: Grid, position: number): boolean {
  const { top, bottom } = grid.getVerticalPixelRange();
  const offset = (position - topPosition(grid)) * ROW_HEIGHT;
  return offset >= -1 && offset + ROW_HEIGHT <= bottom - top + 1;
}

function show(grid: Grid, reveal: NonNullable<State['reveal']>, framesLeft: number = GROWING_FRAMES): void {
  const { position, column, align } = reveal;
  const { snapshot, reveal: latest } = useStore.getState();
  if (grid.isDestroyed() || !snapshot || reveal !== latest || position < 0) return;
  const exists = position < grid.getDisplayedRowCount();
  if (exists) grid.ensureIndexVisible(position, align ?? (isInSight(grid, position) ? undefined : 'middle'));
  if (!isInSight(grid, position) && framesLeft > 0) {
    requestAnimationFrame(() => show(grid, reveal, framesLeft - 1));
    return;
  }
  rememberScroll(grid);
  if (!exists || column === undefined) return;
  if (column >= 0) {
    // With the next one in sight too, a column never sits hard against the edge.
    grid.ensureColumnVisible(String(Math.min(column + 1, snapshot.file.columns.length - 1)));
    grid.ensureColumnVisible(String(column));
  }
  if (!align) grid.setFocusedCell(position, String(column));
}

/** `firstRows` show at once, however busy the worker is by now. Returns a function that stops the feed. */
export function feedGrid(grid: Grid, firstRows: RowView[]): () => void {
  const fileId = useStore.getState().snapshot?.file.id;
  const isMine = (): boolean => !grid.isDestroyed() && useStore.getState().snapshot?.file.id === fileId;
  const viewRows = (): number => useStore.getState().snapshot?.viewRows ?? 0;
  let seed: RowView[] | undefined = firstRows;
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
      const asked = useStore.getState();
      const early = startRow === 0 && !asked.view ? seed : undefined;
      seed = undefined;
      const answered = Promise.resolve(early ?? ask('rows', startRow, endRow)).then(async (rows) => {
        if (!isMine()) return;
        successCallback(rows, viewRows());
        if (early || isOutdated(asked)) await patchRows(grid);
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

// The rows that did not fit the header.
import type { ReactNode } from 'react';
import { count, counted } from '../../format-count';
import { Dialog } from '../parts/Dialog';
import { goToRow } from '../state/navigation';
import { showDialog } from '../state/store';
import { useAnswer, useSnapshot } from '../state/use-answer';

export function BrokenRowsDialog(): ReactNode {
  const { brokenRows } = useSnapshot().file;
  const rows = useAnswer('brokenRows') ?? [];
  const visit = (number: number): void => {
    showDialog(undefined);
    goToRow(number);
  };
  return (
    <Dialog title={counted(brokenRows, 'broken row')} wide>
      <p className="muted">
        None is dropped: each is in the table, and is exported as it was unless you change it.
        {rows.length > 0 && rows.length < brokenRows && ` These are the first ${count(rows.length)}.`}
      </p>
      <table className="listing">
        <thead>
          <tr>
            <th>Row</th>
            <th>What is wrong</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ row, number, reason }) => (
            <tr key={row}>
              <td>
                <button className="link" onClick={() => visit(number)}>
                  Row {number}
                </button>
              </td>
              <td>{reason}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}

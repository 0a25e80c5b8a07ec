// A whole row, which can be dropped if it repeats an earlier one.
import type { ReactNode } from 'react';
import { decide } from '../state/decisions';
import { lookAt } from '../state/navigation';
import { useAnswer } from '../state/use-answer';
import { Action, Heading, KeepOrLater } from './controls';

export function RowPanel({ row }: { row: number }): ReactNode {
  const position = Math.max(0, useAnswer('positionOf', row) ?? 0);
  const shown = useAnswer('rows', position, position + 1)?.[0];
  const repeats = shown?.duplicate?.repeats;
  const first = useAnswer('inspect', { row: repeats ?? row, column: 0 });
  if (shown?.row !== row || !first) return null;
  const status = shown.duplicate?.status;
  return (
    <>
      <Heading title={`Row ${shown.number}`} steps="flag" />
      {repeats !== undefined && (
        <section>
          <p className="reason">
            This row repeats row {first.number}.{status === 'changed' && ' It is left out of the export.'}
            {status === 'kept' && ' You kept it.'}
          </p>
          <button className="link" onClick={() => lookAt('A row and its repeat', { rows: [repeats, row] })}>
            Show the two together
          </button>
          <div className="actions">
            <Action
              label="Drop the row"
              shortcut="A"
              primary
              disabled={status === 'changed'}
              onClick={() => decide({ type: 'accept' })}
            />
            <KeepOrLater />
          </div>
        </section>
      )}
    </>
  );
}

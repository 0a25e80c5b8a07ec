// The formula of the selected cell, and the way to its inputs.
import type { ReactNode } from 'react';
import type { Inspection } from '../../review/views';
import { Value } from '../parts/Value';
import { addressOf } from '../parts/words';
import { goToCell } from '../state/navigation';
import { useSnapshot } from '../state/use-answer';

const MOST_INPUTS = 6;
const SHOWN_LENGTH = 1000;

export function Formula({ formula, row, number, text }: Inspection): ReactNode {
  const { columns } = useSnapshot().file;
  if (!formula) return null;
  return (
    <div className="formula small">
      <code aria-label="Formula">
        <Value text={formula.text} limit={SHOWN_LENGTH} />
      </code>
      {formula.array && <p className="muted">It fills all of {formula.array}.</p>}
      {formula.inputs.length > 0 && (
        <p className="inputs">
          <span className="muted">Inputs:</span>
          {formula.inputs.slice(0, MOST_INPUTS).map((column) => (
            <button key={column} className="link" onClick={() => goToCell({ row, column })}>
              {addressOf({ column, number })} {columns[column]}
            </button>
          ))}
        </p>
      )}
      {(formula.isOutdated || text === '') && (
        <p className="muted">
          {formula.isOutdated ? 'You changed an input.' : 'The file holds no result for it.'} Your spreadsheet
          works it out when it opens the export.
        </p>
      )}
    </div>
  );
}

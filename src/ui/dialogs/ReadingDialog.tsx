// How the file was read, with each guess as a control.
import type { FocusEvent, ReactNode } from 'react';
import { DELIMITERS, describeReading, ENCODINGS } from '../../table/dialects';
import type { ReadOptions } from '../../table/sheet';
import { Dialog } from '../parts/Dialog';
import { reread } from '../state/files';
import { showDialog, useStore } from '../state/store';
import { useSnapshot } from '../state/use-answer';

interface FieldProps<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

function Choice({
  label,
  value,
  options,
  onChange,
}: FieldProps<string> & { options: Record<string, string> }): ReactNode {
  return (
    <label>
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
        {Object.entries({ [value]: value, ...options }).map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Takes effect on Enter or on leaving the field, since each change reads the whole file again. */
function Count({ label, value, least, onChange }: FieldProps<number> & { least: number }): ReactNode {
  const commit = ({ target }: FocusEvent<HTMLInputElement>): void => {
    if (!target.checkValidity()) target.value = String(value);
    else if (target.valueAsNumber !== value) onChange(target.valueAsNumber);
  };
  return (
    <label>
      <span>{label}</span>
      <input
        key={value}
        type="number"
        required
        min={least}
        defaultValue={value}
        onBlur={commit}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      />
    </label>
  );
}

export function ReadingDialog(): ReactNode {
  const { file, summary } = useSnapshot();
  const status = useStore((state) => state.error ?? state.opening);
  const { reading, options } = file;
  const change = (overruled: ReadOptions): Promise<void> => reread({ ...options, ...overruled });
  const footer = (
    <>
      <button
        disabled={Object.keys(options).every((option) => option === 'sheet')}
        onClick={() => reread({})}
      >
        Back to the guesses
      </button>
      <button className="primary" onClick={() => showDialog(undefined)}>
        Done
      </button>
    </>
  );
  return (
    <Dialog title="How the file is read" footer={footer}>
      <p className="muted" role="status">
        {status ?? describeReading(reading, file.rowCount)}
      </p>
      <div className="fields">
        {reading.format === 'text' && (
          <>
            <Choice
              label="Encoding"
              value={reading.encoding!}
              options={ENCODINGS}
              onChange={(encoding) => change({ encoding })}
            />
            <Choice
              label="Separated by"
              value={reading.delimiter!}
              options={DELIMITERS}
              onChange={(delimiter) => change({ delimiter })}
            />
            {(file.brokenRows > 0 || reading.trustQuotes) && (
              <label>
                <span>Quotes may hold whole rows</span>
                <input
                  type="checkbox"
                  checked={reading.trustQuotes ?? false}
                  onChange={({ target }) => change({ trustQuotes: target.checked })}
                />
              </label>
            )}
          </>
        )}
        <Count
          label="Table starts on row"
          least={1}
          value={reading.linesBeforeHeader + 1}
          onChange={(row) => change({ linesBeforeHeader: row - 1 })}
        />
        <label>
          <span>That row is a header</span>
          <input
            type="checkbox"
            checked={reading.hasHeader}
            onChange={({ target }) => change({ hasHeader: target.checked })}
          />
        </label>
        <Count
          label="Rows to skip under the header"
          least={0}
          value={reading.linesAfterHeader ?? 0}
          onChange={(linesAfterHeader) => change({ linesAfterHeader })}
        />
        <Count
          label="Footer rows to leave alone"
          least={0}
          value={reading.footerLines}
          onChange={(footerLines) => change({ footerLines })}
        />
      </div>
      {summary.undo && (
        <p className="muted">
          A change here starts a new review. This one stays on the start screen, with your decisions.
        </p>
      )}
    </Dialog>
  );
}

// Offers the rows whose answers would teach most, one at a time, to mark up.
import { TriangleAlert } from 'lucide-react';
import { useRef, useState, type FormEvent, type KeyboardEvent, type ReactNode } from 'react';
import { counted } from '../../format-count';
import type { RowView } from '../../review/views';
import { isFlagged } from '../grid/GridCell';
import { Dialog } from '../parts/Dialog';
import { Value } from '../parts/Value';
import { ask, inTurn } from '../state/connection';
import { announce, carryOut, describeOutcome } from '../state/decisions';
import { withLineEndsOf } from '../state/editing';
import { showDialog } from '../state/store';
import { useAnswer, useSnapshot } from '../state/use-answer';

/** What the user has marked up in one row, and not yet confirmed. */
interface Marks {
  row: number;
  texts: string[];
  wrong: number[];
}

interface FormProps {
  shown: RowView;
  marks: Marks;
  onChange(marks: Marks): void;
  onConfirm(): void;
}

/** Each row starts at its top, and has the keyboard if the last row took it away. */
function beginRow(form: HTMLFormElement | null): void {
  const body = form?.parentElement;
  body?.scrollTo(0, 0);
  if (document.activeElement === document.body) body?.focus();
}

function confirmOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  if (!event.repeat) event.currentTarget.form!.requestSubmit();
}

function RowForm({ shown, marks, onChange, onConfirm }: FormProps): ReactNode {
  const { columns } = useSnapshot().file;
  const { texts, wrong } = marks;
  const isChanged = (column: number): boolean => texts[column] !== shown.texts[column];
  const setText = (column: number, text: string): void =>
    onChange({ ...marks, texts: texts.with(column, text) });
  const setWrong = (columns: number[]): void => onChange({ ...marks, wrong: columns });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    onConfirm();
  };
  return (
    <form id="sharpen" ref={beginRow} onSubmit={submit}>
      <table className="listing">
        <thead>
          <tr>
            <th>Row {shown.number}</th>
            <th>Should be</th>
            <th>Suggestion</th>
            <th>Wrong</th>
          </tr>
        </thead>
        <tbody>
          {columns.map((name, column) => {
            const { status, suggestion } = shown.marks[column] ?? {};
            return (
              <tr key={column}>
                <th scope="row">
                  <span className="row">
                    {name}
                    {isFlagged(status) && (
                      <TriangleAlert className="caution" role="img" aria-label="Flagged" />
                    )}
                  </span>
                </th>
                <td>
                  <textarea
                    rows={1}
                    onKeyDown={confirmOnEnter}
                    aria-label={name}
                    readOnly={column in shown.formulas}
                    title={shown.formulas[column]?.text}
                    spellCheck={false}
                    value={texts[column]}
                    onChange={({ target }) =>
                      setText(column, withLineEndsOf(shown.texts[column], target.value))
                    }
                  />
                </td>
                <td>
                  {suggestion !== undefined && (
                    <button type="button" className="link" onClick={() => setText(column, suggestion)}>
                      Use <Value text={suggestion} limit={40} />
                    </button>
                  )}
                </td>
                <td>
                  <input
                    type="checkbox"
                    aria-label={`${name} is wrong`}
                    checked={isChanged(column) || wrong.includes(column)}
                    disabled={isChanged(column)}
                    onChange={({ target }) =>
                      setWrong(
                        target.checked ? [...wrong, column] : wrong.filter((other) => other !== column),
                      )
                    }
                  />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </form>
  );
}

export function SharpenDialog(): ReactNode {
  const [skipped, setSkipped] = useState<number[]>([]);
  const [lesson, setLesson] = useState<string>();
  const offer = useAnswer('sharpen', skipped);
  const [draft, setDraft] = useState<Marks>();
  const confirmed = useRef<RowView>(undefined);
  const shown = offer?.row;
  const marks =
    shown && (draft?.row === shown.row ? draft : { row: shown.row, texts: shown.texts, wrong: [] });

  const confirm = (): void => {
    if (!marks || confirmed.current === shown) return;
    confirmed.current = shown;
    inTurn(async () => {
      const outcome = await ask('answerRow', marks.row, marks.texts, marks.wrong);
      announce(outcome);
      setLesson(describeOutcome(outcome));
    });
  };
  /** A row that is left unconfirmed keeps what was typed in it, as plain edits. */
  const keepTyped = (): void => {
    if (confirmed.current === shown) return;
    marks?.texts.forEach((text, column) => {
      if (text !== shown!.texts[column])
        inTurn(() => carryOut({ type: 'cell', row: marks.row, column }, { type: 'edit', text }));
    });
  };
  const finish = (): void => {
    keepTyped();
    showDialog(undefined);
  };
  const skip = (): void => {
    keepTyped();
    setSkipped([...skipped, shown!.row]);
  };

  const footer = (
    <>
      <p className="muted spacer" role="status">
        {lesson}
      </p>
      <button onClick={finish}>Finish</button>
      <button disabled={!offer} onClick={skip}>
        Skip
      </button>
      <button className="primary" form="sharpen" disabled={!offer}>
        Confirm the row
      </button>
    </>
  );
  return (
    <Dialog title="Sharpen the flags" wide footer={footer} onClose={finish}>
      <p className="muted">
        Your word on this row would teach the most. Correct what is wrong, or tick it if you don’t know the
        right value. Whatever you leave counts as right.
      </p>
      {offer && marks ? (
        <>
          <p>
            <strong>{counted(offer.answered, 'row')} answered.</strong>
            {offer.settled && ' More answers would change little, so you can stop here.'}
          </p>
          <RowForm
            key={offer.row.row}
            shown={offer.row}
            marks={marks}
            onChange={setDraft}
            onConfirm={confirm}
          />
        </>
      ) : (
        <p>No row to ask about yet.</p>
      )}
    </Dialog>
  );
}

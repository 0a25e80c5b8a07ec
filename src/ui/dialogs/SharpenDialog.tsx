// Offers the rows whose answers would teach most, one at a time, to mark up.
import { TriangleAlert } from 'lucide-react';
import { useState, type FormEvent, type ReactNode } from 'react';
import { counted } from '../../counting';
import type { RowView } from '../../review/views';
import { isFlagged } from '../grid/GridCell';
import { Dialog } from '../parts/Dialog';
import { Value } from '../parts/Value';
import { ask, inTurn } from '../state/connection';
import { announce, describeOutcome } from '../state/decisions';
import { showDialog } from '../state/store';
import { useAnswer, useSnapshot } from '../state/use-answer';

interface FormProps {
  shown: RowView;
  onAnswer(texts: string[], wrong: number[]): void;
}

function RowForm({ shown, onAnswer }: FormProps): ReactNode {
  const { columns } = useSnapshot().file;
  const [texts, setTexts] = useState(shown.texts);
  const [wrong, setWrong] = useState<number[]>([]);
  const isChanged = (column: number): boolean => texts[column] !== shown.texts[column];
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    onAnswer(
      texts,
      wrong.filter((column) => !isChanged(column)),
    );
  };
  return (
    <form id="sharpen" onSubmit={submit}>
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
                  <input
                    type="text"
                    aria-label={name}
                    spellCheck={false}
                    value={texts[column]}
                    onChange={({ target }) => setTexts(texts.with(column, target.value))}
                  />
                </td>
                <td>
                  {suggestion !== undefined && (
                    <button
                      type="button"
                      className="link"
                      onClick={() => setTexts(texts.with(column, suggestion))}
                    >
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

  const answer = (texts: string[], wrong: number[]): void =>
    inTurn(async () => {
      const outcome = await ask('answerRow', offer!.row.row, texts, wrong);
      announce(outcome);
      setLesson(describeOutcome(outcome));
    });

  const footer = (
    <>
      <p className="muted spacer" role="status">
        {lesson}
      </p>
      <button onClick={() => showDialog(undefined)}>Finish</button>
      <button disabled={!offer} onClick={() => setSkipped([...skipped, offer!.row.row])}>
        Skip
      </button>
      <button className="primary" form="sharpen" disabled={!offer}>
        Confirm the row
      </button>
    </>
  );
  return (
    <Dialog title="Sharpen the flags" wide footer={footer}>
      <p className="muted">
        Your word on this row would teach the most. Correct what is wrong, or tick it if you don’t know the
        right value. Whatever you leave counts as right.
      </p>
      {offer ? (
        <>
          <p>
            <strong>{counted(offer.answered, 'row')} answered.</strong>
            {offer.settled && ' More answers would change little, so you can stop here.'}
          </p>
          <RowForm key={offer.row.row} shown={offer.row} onAnswer={answer} />
        </>
      ) : (
        <p>No row to ask about yet.</p>
      )}
    </Dialog>
  );
}

// Accepts every suggestion from a score up, after showing how many there are and a random few.
import { useState, type ReactNode } from 'react';
import { counted } from '../../counting';
import { Dialog } from '../parts/Dialog';
import { Change } from '../parts/Value';
import { addressOf, percent, scorePercent } from '../parts/words';
import { acceptAbove } from '../state/decisions';
import { showDialog } from '../state/store';
import { useAnswer, useSnapshot } from '../state/use-answer';

const USUAL_SCORE = 0.9;

export function AcceptAboveDialog(): ReactNode {
  const { file, summary } = useSnapshot();
  const [score, setScore] = useState(Math.max(USUAL_SCORE, summary.threshold));
  const { count, sample } = useAnswer('previewAbove', score) ?? { count: 0, sample: [] };
  const accept = (): void => {
    showDialog(undefined);
    acceptAbove(score);
  };
  const footer = (
    <>
      <p className="muted spacer">No row is dropped, and one undo takes it all back.</p>
      <button onClick={() => showDialog(undefined)}>Cancel</button>
      <button className="primary" disabled={count === 0} onClick={accept}>
        Accept {counted(count, 'suggestion')}
      </button>
    </>
  );
  return (
    <Dialog title="Accept everything above a score" wide footer={footer}>
      <label className="row">
        <span className="figure">At least {percent(score)} sure</span>
        <input
          type="range"
          className="spacer"
          aria-label="Lowest score"
          min={Math.round(summary.threshold * 100)}
          max={99}
          value={Math.round(score * 100)}
          onChange={({ target }) => setScore(target.valueAsNumber / 100)}
        />
      </label>
      <p className="muted">
        {counted(count, 'cell')} would change.
        {count > sample.length && ` Here are ${sample.length}, picked at random.`}
      </p>
      <div className="sample" tabIndex={0}>
        <table className="listing">
          <thead>
            <tr>
              <th>Cell</th>
              <th>Column</th>
              <th>Change</th>
              <th>Sure</th>
            </tr>
          </thead>
          <tbody>
            {sample.map(({ column, number, from, to, score }) => (
              <tr key={`${number} ${column}`}>
                <td className="muted figure">{addressOf({ column, number })}</td>
                <td>{file.columns[column]}</td>
                <td>
                  <Change from={from} to={to} />
                </td>
                <td className="muted figure">{scorePercent(score)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}

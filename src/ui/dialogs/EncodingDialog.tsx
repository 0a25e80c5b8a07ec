// Asks which encoding is meant, where the guess garbles the text. The wrong one would fill the review with false fixes.
import { useState, type ReactNode } from 'react';
import { ENCODINGS } from '../../table/dialects';
import { Dialog } from '../parts/Dialog';
import { reread } from '../state/files';
import { useSnapshot } from '../state/use-answer';

export function EncodingDialog(): ReactNode {
  const { reading, options, encodingDoubt } = useSnapshot().file;
  const guess = reading.encoding!;
  const [chosen, setChosen] = useState(encodingDoubt?.likely ?? guess);
  const readAs = (encoding: string): void => void reread({ ...options, encoding });
  const footer = (
    <>
      {chosen !== guess && <button onClick={() => readAs(guess)}>Keep {ENCODINGS[guess]}</button>}
      <button className="primary" onClick={() => readAs(chosen)}>
        Read as {ENCODINGS[chosen]}
      </button>
    </>
  );
  return (
    <Dialog title="Which encoding is this file in?" footer={footer} onClose={() => readAs(guess)}>
      <p>{encodingDoubt?.message}</p>
      <div className="fields">
        <label>
          <span>Encoding</span>
          <select aria-label="Encoding" value={chosen} onChange={({ target }) => setChosen(target.value)}>
            {Object.entries(ENCODINGS).map(([encoding, name]) => (
              <option key={encoding} value={encoding}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </div>
      <p className="muted">You can change it later, from the line beside the file’s name.</p>
    </Dialog>
  );
}

// The keys, and the one preference about them.
import { Fragment, type ReactNode } from 'react';
import { Dialog } from '../parts/Dialog';
import { useSettings } from '../state/settings';

const COMMAND = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

const KEYS: [keys: string[], meaning: string][] = [
  [['J', 'K'], 'Next and previous flag'],
  [['A'], 'Accept the suggestion'],
  [['1', '2', '3'], 'Pick a suggestion'],
  [['R'], 'Keep the value: it is right'],
  [['L'], 'Leave it for later'],
  [['E'], 'Edit the value'],
  [['Shift'], 'With any of those: the whole group'],
  [['Esc'], 'Back from a cell or a group'],
  [[`${COMMAND} Z`], 'Undo'],
  [[`${COMMAND} Shift Z`], 'Redo'],
  [[`${COMMAND} C`], 'Copy the cell'],
  [['/'], 'Search'],
  [['?'], 'This help'],
];

export function HelpDialog(): ReactNode {
  const advance = useSettings((settings) => settings.advance);
  const footer = (
    <label className="row spacer">
      <input type="checkbox" checked={advance} onChange={() => useSettings.setState({ advance: !advance })} />
      Move to the next flag after deciding a cell
    </label>
  );
  return (
    <Dialog title="Keys" footer={footer}>
      <dl className="keys">
        {KEYS.map(([keys, meaning]) => (
          <Fragment key={meaning}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}

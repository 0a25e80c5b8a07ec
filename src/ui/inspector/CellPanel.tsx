// One cell, flagged or not: why it is suspect, what it might be, and the decision.
import { ArrowLeft, ArrowRight, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../counting';
import type { Cell, Inspection } from '../../review/views';
import { isFlagged, STATUS_ICONS } from '../grid/GridCell';
import { IconButton } from '../parts/IconButton';
import { Change, Value } from '../parts/Value';
import {
  addressOf,
  countMembers,
  describeConditions,
  KIND_LABELS,
  scorePercent,
  STATUS_LABELS,
} from '../parts/words';
import { decide } from '../state/decisions';
import { startEditing } from '../state/editing';
import { goToCell, lookAt, openGroup, stepBack } from '../state/navigation';
import { useStore } from '../state/store';
import { useAnswer, useSnapshot } from '../state/use-answer';
import { copyCell } from '../workspace/keyboard';
import { Attention } from './Attention';
import { Action, Editor, Heading, KeepOrLater } from './controls';

/** Enough to read a long cell; the editor shows all of it. */
const SHOWN_LENGTH = 2000;

function Verdict({ status, kind, score, decided }: Inspection): ReactNode {
  const Icon = status && STATUS_ICONS[status];
  const flagged = isFlagged(status);
  const label = flagged && kind ? KIND_LABELS[kind] : status ? STATUS_LABELS[status] : 'Not flagged';
  return (
    <div className="verdict">
      <span className="badge" data-state={status}>
        {Icon && <Icon />}
        {label}
      </span>
      <span className="muted small figure">{decided ?? `${scorePercent(score)} likely wrong`}</span>
    </div>
  );
}

function Suggestions({ suggestions, original, status, text }: Inspection): ReactNode {
  if (suggestions.length === 0)
    return isFlagged(status) && <p className="muted">No suggestion: any would be a guess.</p>;
  return (
    <ol className="suggestions" aria-label="Suggestions">
      {suggestions.map((suggestion, pick) => (
        <li key={suggestion} hidden={suggestion === text}>
          <button
            className="wide"
            aria-keyshortcuts={String(pick + 1)}
            onClick={() => decide({ type: 'accept', pick })}
          >
            <ArrowRight />
            <span className="spacer">
              {suggestion === '' ? (
                'Clear the cell'
              ) : (
                <Value text={suggestion} against={original} side="new" />
              )}
            </span>
            <kbd aria-hidden>{pick + 1}</kbd>
          </button>
        </li>
      ))}
    </ol>
  );
}

function FixConfidence({ status, safe, fixScore, suggestions }: Inspection): ReactNode {
  if (!isFlagged(status) || (!safe && fixScore === undefined)) return null;
  const which = suggestions.length > 1 ? 'the first suggestion' : 'the suggestion';
  return (
    <p className="muted small">
      {safe && <strong className="safe">Safe fix. </strong>}
      {fixScore !== undefined &&
        `If the cell is wrong, ${which} is ${scorePercent(fixScore)} likely to be right.`}
    </p>
  );
}

function Decision(inspection: Inspection): ReactNode {
  const { row, column, status, suggestions, group, text, sameValue } = inspection;
  // The editor starts from the selected cell's text, so it waits for that cell's answer.
  const editing = useStore(({ cell, editing }) =>
    cell?.row === row && cell.column === column ? editing : undefined,
  );
  const flagged = isFlagged(status);
  if (editing) {
    const many = editing === 'group' && group;
    return (
      <Editor text={text} label={many ? `New value for ${countMembers(group, group.open)}` : 'New value'} />
    );
  }
  return (
    <>
      <Suggestions {...inspection} />
      <FixConfidence {...inspection} />
      <div className="actions">
        {flagged && suggestions.length > 0 && (
          <Action label="Accept" shortcut="A" primary onClick={() => decide({ type: 'accept' })} />
        )}
        {flagged && <KeepOrLater />}
        {status === 'changed' && (
          <Action label="Restore" shortcut="R" onClick={() => decide({ type: 'keep' })} />
        )}
        <Action label="Edit" shortcut="E" onClick={() => startEditing('cell')} />
      </div>
      {flagged && group && group.open > 1 && (
        <button className="link" onClick={() => openGroup(group)}>
          Review the {countMembers(group, group.open)} like this
        </button>
      )}
      {flagged && (
        <button className="link" onClick={() => decide({ type: 'keep' }, 'value')}>
          This value is right{sameValue > 1 && ' in the whole column'}
        </button>
      )}
    </>
  );
}

function Evidence({ row, column, evidence, conflicts }: Inspection): ReactNode {
  const { columns } = useSnapshot().file;
  if (!evidence && conflicts.length === 0) return null;
  const where = evidence && describeConditions(evidence.conditions, columns);
  return (
    <section>
      <h3>Evidence</h3>
      {conflicts.map((conflict) => (
        <p key={conflict.column} className="conflict">
          {columns[column]} disagrees with{' '}
          <button className="link" onClick={() => goToCell({ row, column: conflict.column })}>
            {columns[conflict.column]}
          </button>
          , which is{' '}
          <strong>
            <Value text={conflict.text} />
          </strong>
          {conflict.flagged && ' and is flagged too'}.
        </p>
      ))}
      {evidence && (
        <button className="link" onClick={() => lookAt(`Rows ${where}`, { conditions: evidence.conditions })}>
          Show the {counted(evidence.rows, 'row')} {where}
        </button>
      )}
    </section>
  );
}

export function CellPanel({ cell }: { cell: Cell }): ReactNode {
  const { columns } = useSnapshot().file;
  const inGroup = useStore((state) => state.group !== undefined);
  const inspection = useAnswer('inspect', cell);
  if (!inspection) return null;
  const { column, original, text, status, reason, suggestions } = inspection;
  return (
    <>
      <Heading address={addressOf(inspection)} title={columns[column]} steps="flag" />
      <div className="panel-body">
        <section>
          {inGroup && (
            <button className="link" onClick={stepBack}>
              <ArrowLeft /> Back to the group
            </button>
          )}
          <Verdict {...inspection} />
          <div className="holds">
            <p tabIndex={text.length > 100 ? 0 : undefined}>
              {status === 'changed' ? (
                <Change from={original} to={text} />
              ) : (
                <Value text={text} against={suggestions[0]} limit={SHOWN_LENGTH} />
              )}
            </p>
            <IconButton label="Copy the cell" icon={Copy} onClick={copyCell} />
          </div>
          {reason && <p className="reason">{reason}</p>}
          <Decision {...inspection} />
        </section>
        <Evidence {...inspection} />
        <Attention cell={cell} />
      </div>
    </>
  );
}

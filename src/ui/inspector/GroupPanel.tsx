// A group: what accepting it would do to each cell, the exceptions, and one decision for the rest.
import { useState, type ReactNode } from 'react';
import type { Group, Member } from '../../review/views';
import { ShowMore } from '../parts/ShowMore';
import { Switch } from '../parts/Switch';
import { Change } from '../parts/Value';
import { addressOf, countMembers, describeConditions, groupLabel, scorePercent } from '../parts/words';
import { decide } from '../state/decisions';
import { startEditing } from '../state/editing';
import { goToCell } from '../state/navigation';
import { useStore } from '../state/store';
import { useAnswer, useSnapshot } from '../state/use-answer';
import { Action, Editor, Heading, KeepOrLater } from './controls';

const PAGE = 50;
/** This many show without scrolling, so their order hardly matters. */
const FEW_MEMBERS = 12;

function toggleException(row: number): void {
  const group = useStore.getState().group!;
  const { except } = group;
  const toggled = except.includes(row) ? except.filter((other) => other !== row) : [...except, row];
  useStore.setState({ group: { ...group, except: toggled } });
}

function MemberItem({ member, ticked }: { member: Member; ticked: boolean }): ReactNode {
  const { columns } = useSnapshot().file;
  const { row, column, from, to, moves } = member;
  const address = addressOf(moves ? { ...member, column: -1 } : member);
  return (
    <li>
      <input
        type="checkbox"
        aria-label={`Include ${address}`}
        checked={ticked}
        onChange={() => toggleException(row)}
      />
      <button className="link small figure" onClick={() => goToCell({ row, column })}>
        {address}
      </button>
      {moves ? (
        <div className="moves">
          {moves.map((move) => (
            <p key={move.column}>
              <bdi className="muted small">{columns[move.column]}</bdi> <Change {...move} />
            </p>
          ))}
        </div>
      ) : column < 0 ? (
        <span className="clip">{from}</span>
      ) : (
        <Change from={from} to={to} />
      )}
    </li>
  );
}

function Decision({ group, count }: { group: Group; count: number }): ReactNode {
  const editing = useStore((state) => state.editing);
  const members = countMembers(group, count);
  const question = group.type === 'question' || group.type === 'block';
  if (editing) {
    return <Editor text={group.examples[0]?.from ?? ''} label={`New value for ${members}`} />;
  }
  if (group.open === 0) return <p className="muted">All decided.</p>;
  if (question && !group.fixable)
    return (
      <div className="actions">
        <KeepOrLater keep="These are right" />
      </div>
    );
  const verb = group.type === 'duplicates' ? 'Drop' : question ? 'Yes, change' : 'Accept';
  return (
    <div className="actions">
      {group.fixable && (
        <Action
          label={`${verb} ${members}`}
          shortcut="A"
          primary
          disabled={count === 0}
          onClick={() => decide({ type: 'accept' })}
        />
      )}
      <KeepOrLater keep={question ? 'No, keep them' : 'Keep'} />
      {!question && group.examples.length === 1 && (
        <Action label="Edit" shortcut="E" onClick={() => startEditing('group')} />
      )}
    </div>
  );
}

export function GroupPanel({ id }: { id: string }): ReactNode {
  const { columns } = useSnapshot().file;
  const except = useStore((state) => state.group?.except) ?? [];
  const [shown, setShown] = useState(PAGE);
  const group = useAnswer('groups')?.find((candidate) => candidate.id === id);
  const [fromEnd, setFromEnd] = useState(false);
  const start = fromEnd ? Math.max(0, (group?.open ?? 0) - shown) : 0;
  const members = useAnswer('members', id, start, start + shown);
  if (!group || !members) return null;

  return (
    <>
      <Heading title={columns[group.column] ?? 'Duplicate rows'} steps="group" />
      <section>
        <div className="verdict">
          <span className="badge" data-state={group.open > 0 ? 'open' : undefined}>
            {groupLabel(group)}
          </span>
          <span className="muted small figure">{scorePercent(group.score)} sure</span>
        </div>
        <p className="reason">{group.reason}</p>
        {group.conditions && <p className="muted">Only {describeConditions(group.conditions, columns)}.</p>}
        <Decision group={group} count={Math.max(0, group.open - except.length)} />
        {group.type === 'mixed' && group.open > FEW_MEMBERS && (
          <Switch
            label="Order of the preview"
            value={fromEnd}
            options={[
              [false, 'Surest first'],
              [true, 'Least sure first'],
            ]}
            onChange={setFromEnd}
          />
        )}
      </section>
      <ul className="members panel-body" aria-label="Preview">
        {(fromEnd ? members.toReversed() : members).map((member) => (
          <MemberItem key={member.row} member={member} ticked={!except.includes(member.row)} />
        ))}
        <ShowMore hidden={group.open - shown} onClick={() => setShown(shown + PAGE)} />
      </ul>
    </>
  );
}

// Offers to go on with the saved review of a file that has been opened again.
import type { ReactNode } from 'react';
import { Notice } from '../parts/Notices';
import { describeAccount, describeTime } from '../parts/words';
import { ask, report } from '../state/connection';
import { reopen } from '../state/files';
import { useStore } from '../state/store';

export function EarlierReviewNotice(): ReactNode {
  const earlier = useStore((state) => state.snapshot?.earlier);
  if (!earlier) return null;
  const text = `You have a review of this file from ${describeTime(earlier.savedAt)}: ${describeAccount(earlier.account)}.`;
  return (
    <Notice tone="offer" text={text}>
      <button className="primary" onClick={() => reopen(earlier.id, 'goOnWith')}>
        Go on with it
      </button>
      <button onClick={() => ask('dismissEarlier').catch(report)}>Start afresh</button>
    </Notice>
  );
}

// Offers the saved profile that fits the open file, and says which columns have changed since.
import type { ReactNode } from 'react';
import { count } from '../../format-count';
import type { ProfileFit } from '../../worker/api';
import { Notice } from '../parts/Notices';
import { ask, report } from '../state/connection';
import { useStore } from '../state/store';

export function describeFit({ renamed, added, removed, fixes }: ProfileFit): string {
  return [
    `It remembers ${fixes === 1 ? '1 fix' : `${count(fixes)} fixes`}.`,
    renamed.length > 0 && `Renamed: ${renamed.map(([before, now]) => `${before} is now ${now}`).join(', ')}.`,
    added.length > 0 && `New columns: ${added.join(', ')}.`,
    removed.length > 0 && `No longer here: ${removed.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function ProfileNotice(): ReactNode {
  const offered = useStore((state) => state.snapshot?.profile.offered);
  if (!offered) return null;
  return (
    <Notice tone="offer" text={`This file fits your profile “${offered.name}”. ${describeFit(offered)}`}>
      <button className="primary" onClick={() => ask('useProfile', offered.id).catch(report)}>
        Use the profile
      </button>
      <button onClick={() => ask('dismissProfile').catch(report)}>Not now</button>
    </Notice>
  );
}

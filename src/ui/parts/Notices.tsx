// The strips across the top of the page that say what went wrong, and what to do about it.
import { Info, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ask, inTurn } from '../state/connection';
import { download, resume } from '../state/files';
import { useStore } from '../state/store';
import { IconButton } from './IconButton';

interface Props {
  tone: 'fault' | 'warning' | 'offer';
  text: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, text, children }: Props): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === 'offer' ? 'status' : 'alert'}>
      {tone === 'offer' ? <Info /> : <TriangleAlert />}
      <p>{text}</p>
      {children}
    </div>
  );
}

export function Notices(): ReactNode {
  const crashed = useStore((state) => state.crashed);
  const error = useStore((state) => state.error);
  const storageWarning = useStore((state) => state.storageWarning);
  const check = useStore((state) => state.snapshot?.check);
  return (
    <>
      {crashed && (
        <Notice tone="fault" text="Oddcell stopped unexpectedly. Restarting brings back your saved work.">
          <button onClick={resume}>Restart</button>
        </Notice>
      )}
      {check?.status === 'failed' && (
        <Notice tone="fault" text={`${check.error} Any flags on show come from the plain checks alone.`}>
          <button onClick={() => inTurn(() => ask('retry'))}>Try again</button>
        </Notice>
      )}
      {error && (
        <Notice tone="fault" text={error}>
          <IconButton label="Dismiss" icon={X} onClick={() => useStore.setState({ error: undefined })} />
        </Notice>
      )}
      {storageWarning && (
        <Notice tone="warning" text={storageWarning}>
          {check && <button onClick={() => download('review')}>Download the review</button>}
        </Notice>
      )}
    </>
  );
}

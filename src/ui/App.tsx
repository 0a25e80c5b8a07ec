// Chooses between the start screen and the workspace, and takes files in either.
import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { Boundary } from './parts/Boundary';
import { Notices } from './parts/Notices';
import { QuestionDialog } from './parts/QuestionDialog';
import { FileIntake } from './start/FileIntake';
import { StartScreen } from './start/StartScreen';
import { useStore, type State } from './state/store';

/** `done` waits for the grid, so that whoever sees it also sees the final flags. */
function statusOf({ snapshot, opening, crashed, gridBehind }: State): string {
  if (crashed) return 'failed';
  if (opening) return 'reading';
  if (!snapshot) return 'start';
  return snapshot.check.status === 'done' && gridBehind ? 'checking' : snapshot.check.status;
}

export function App(): ReactNode {
  const status = useStore(statusOf);
  const fileName = useStore((state) => state.snapshot?.file.name);
  const warm = useStore((state) => state.warm);
  const [Workspace, setWorkspace] = useState<ComponentType>();

  useEffect(() => {
    import('./workspace/Workspace').then(
      (loaded) => setWorkspace(() => loaded.Workspace),
      () => useStore.setState({ error: 'Part of Oddcell did not load. Check the connection, then reload.' }),
    );
  }, []);

  useEffect(() => {
    document.title = fileName ? `${fileName} – Oddcell` : 'Oddcell';
  }, [fileName]);

  return (
    <div className="app" data-status={status} data-loaded={Workspace && warm}>
      <FileIntake />
      <Notices />
      {fileName !== undefined && Workspace ? (
        <Boundary key={fileName}>
          <Workspace />
        </Boundary>
      ) : (
        <StartScreen />
      )}
      <QuestionDialog />
    </div>
  );
}

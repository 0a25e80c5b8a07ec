// Keeps a component's question to the worker answered.
import { useEffect, useState } from 'react';
import type { Snapshot, WorkerApi } from '../../worker/api';
import { ask, report, type Answer, type Method } from './connection';
import { useStore } from './store';

/** For the workspace's components, which are only drawn while a file is open. */
export function useSnapshot(): Snapshot {
  return useStore((state) => state.snapshot!);
}

/** Asks again when the arguments, the review or the view change. The last answer stays until the next is in. */
export function useAnswer<M extends Method>(
  method: M,
  ...args: Parameters<WorkerApi[M]>
): Answer<M> | undefined {
  const revision = useStore((state) => (state.snapshot?.file.partial ? undefined : state.snapshot?.revision));
  const view = useStore((state) => state.view);
  const [answer, setAnswer] = useState<Answer<M>>();
  const question = JSON.stringify(args);

  useEffect(() => {
    if (revision === undefined) return;
    let wanted = true;
    // JSON writes an absent argument as null.
    const given = (JSON.parse(question) as unknown[]).map((argument) => argument ?? undefined);
    ask(method, ...(given as Parameters<WorkerApi[M]>)).then(
      (fresh) => wanted && setAnswer(fresh),
      (fault) => wanted && report(fault),
    );
    return () => {
      wanted = false;
    };
  }, [method, question, revision, view]);

  return answer;
}

/** Notes which findings the inspector is showing, so that a key is never applied to later ones. */
export function useSeen(stamp: number | undefined): void {
  useEffect(() => {
    useStore.setState({ seen: stamp });
    return () => useStore.setState({ seen: undefined });
  }, [stamp]);
}

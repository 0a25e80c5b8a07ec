// Asks the one yes-or-no question that is waiting in the store.
import type { ReactNode } from 'react';
import { useStore } from '../state/store';
import { Dialog } from './Dialog';

function dismiss(): void {
  useStore.setState({ question: undefined });
}

export function QuestionDialog(): ReactNode {
  const question = useStore((state) => state.question);
  if (!question) return null;
  const agree = (): void => {
    dismiss();
    question.onYes();
  };
  const footer = (
    <>
      <button onClick={dismiss}>Cancel</button>
      <button className="primary" onClick={agree}>
        {question.yes}
      </button>
    </>
  );
  return (
    <Dialog title={question.title} footer={footer} onClose={dismiss}>
      <p>{question.text}</p>
    </Dialog>
  );
}

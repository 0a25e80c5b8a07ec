// Catches a fault in drawing a review, which would otherwise leave a blank page at every visit.
import { Component, type ReactNode } from 'react';
import { closeReview, download } from '../state/files';
import { Notice } from './Notices';

export class Boundary extends Component<{ children: ReactNode }, { fault?: Error }> {
  override state: { fault?: Error } = {};

  static getDerivedStateFromError(fault: Error): { fault: Error } {
    return { fault };
  }

  override render(): ReactNode {
    if (!this.state.fault) return this.props.children;
    return (
      <Notice tone="fault" text={`This review cannot be shown: ${this.state.fault.message}`}>
        <button onClick={() => download('cleaned')}>Export cleaned sheet</button>
        <button onClick={closeReview}>Back to all files</button>
      </Notice>
    );
  }
}

// The first screen: where to drop a file, and what is kept in this browser.
import './start.css';
import { FileSpreadsheet, LoaderCircle, Lock, ShieldCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../format-count';
import { LIMITS } from '../../table/limits';
import { Brand, ThemeSwitch } from '../parts/Brand';
import { IconButton } from '../parts/IconButton';
import { chooseTrusted, openSample } from '../state/files';
import { useStore } from '../state/store';
import { pickFile } from './FileIntake';
import { SavedFiles } from './SavedFiles';

function TrustedChoice(): ReactNode {
  const trusted = useStore((state) => state.trusted);
  return (
    <p className="trusted-choice">
      <ShieldCheck />
      {trusted ? (
        <>
          <span>
            Learning from <strong>{trusted.name}</strong>. Now choose the file to check.
          </span>
          <IconButton label="Remove the trusted file" icon={X} onClick={() => chooseTrusted()} />
        </>
      ) : (
        <>
          <button className="link" onClick={() => pickFile('trusted')}>
            Learn from a trusted file…
          </button>
          <span className="muted">Optional: a clean table with the same columns.</span>
        </>
      )}
    </p>
  );
}

function DropZone(): ReactNode {
  const opening = useStore((state) => state.opening);
  const message = useStore((state) => state.message?.text);
  return (
    <section className="drop-zone" aria-label="Open a file">
      {opening ? <LoaderCircle className="spin" /> : <FileSpreadsheet />}
      <h2 aria-live="polite">{opening ?? 'Drop a CSV, TSV or Excel file'}</h2>
      <p className="muted" role="status">
        {message ?? 'or paste cells copied from a spreadsheet'}
      </p>
      <div className="row">
        <button className="primary large" onClick={() => pickFile('table')}>
          Choose a file
        </button>
        <button className="large" onClick={openSample}>
          Try a sample
        </button>
      </div>
      <p className="muted small">
        Up to {count(LIMITS.rows)} rows, {count(LIMITS.columns)} columns and {LIMITS.bytes / 1e6} MB. Saved
        reviews and profiles open here too.
      </p>
    </section>
  );
}

export function StartScreen(): ReactNode {
  return (
    <div className="start">
      <header className="top-bar">
        <Brand />
        <span className="spacer" />
        <ThemeSwitch />
      </header>
      <main>
        <h1>Find the wrong cells in a spreadsheet</h1>
        <p className="lead">
          Oddcell learns what is normal in your table, flags what is not, and suggests a fix. There are no
          rules to write, and nothing changes until you say so.
        </p>
        <DropZone />
        <TrustedChoice />
        <p className="privacy">
          <Lock />
          <span>
            Nothing is uploaded. Files and decisions are kept in this browser until you forget them.
          </span>
        </p>
        <SavedFiles />
      </main>
    </div>
  );
}

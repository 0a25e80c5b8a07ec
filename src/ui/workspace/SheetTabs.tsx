// A workbook's sheets, each with its own counts. A sheet is checked when it is first opened.
import { Check, EyeOff, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../format-count';
import { withoutOverrides } from '../../table/direction';
import type { SheetTab } from '../../worker/api';
import { FlagCount } from '../parts/FlagCount';
import { describeAccount } from '../parts/words';
import { showSheet } from '../state/files';
import { useSnapshot } from '../state/use-answer';

function Counts({ account, isChecked }: SheetTab): ReactNode {
  if (!account) return <span className="muted small">not checked</span>;
  const changes = account.changed + account.droppedRows;
  return (
    <>
      <FlagCount count={account.open} />
      {changes > 0 && (
        <span className="flag-count changes">
          <Pencil role="img" aria-label="Changes:" />
          {count(changes)}
        </span>
      )}
      {isChecked && account.open === 0 && <Check className="settled" role="img" aria-label="No open flags" />}
    </>
  );
}

function bringIntoSight(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

export function SheetTabs(): ReactNode {
  const { sheets, file } = useSnapshot();
  if (sheets.length < 2) return null;
  return (
    <nav className="sheet-tabs" aria-label="Sheets">
      {sheets.map((tab) => (
        <button
          key={tab.name}
          ref={tab.name === file.reading.sheet ? bringIntoSight : undefined}
          aria-current={tab.name === file.reading.sheet || undefined}
          title={tab.account ? describeAccount(tab.account) : 'Open this sheet to check it'}
          disabled={file.partial}
          onClick={() => showSheet(tab.name)}
        >
          {tab.isHidden && <EyeOff role="img" aria-label="Hidden:" />}
          <span className="clip">{withoutOverrides(tab.name)}</span>
          <Counts {...tab} />
        </button>
      ))}
    </nav>
  );
}

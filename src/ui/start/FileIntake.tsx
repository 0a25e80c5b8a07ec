// Every way in for a file: the two pickers, a drop anywhere on the page, and a paste on the start screen.
import { useEffect, useState, type ChangeEvent, type ReactNode } from 'react';
import { pastedFile } from '../../table/text/pasted';
import { chooseTrusted, openFile } from '../state/files';
import { useStore } from '../state/store';

export function pickFile(which: 'table' | 'trusted'): void {
  document.getElementById(`${which}-input`)!.click();
}

function take(event: ChangeEvent<HTMLInputElement>, receive: (file: File) => unknown): void {
  const file = event.target.files?.[0];
  // Otherwise choosing the same file again would be no change.
  event.target.value = '';
  if (file) receive(file);
}

function onPaste({ clipboardData }: ClipboardEvent): void {
  if (useStore.getState().snapshot || !clipboardData) return;
  // Spreadsheets put a picture of the cells beside their text, so text with cells in it comes first.
  const text = clipboardData.getData('text/plain');
  const [file] = clipboardData.files;
  if (file && !/[\t\n]/.test(text)) return void openFile(file);
  if (!text) return;
  const pasted = pastedFile(text, /<table[\s>]/i.test(clipboardData.getData('text/html')));
  void openFile(pasted.file, pasted.options);
}

export function FileIntake(): ReactNode {
  const [dragging, setDragging] = useState(false);

  useEffect(() => {
    const onDragOver = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(true);
    };
    const onDrop = (event: DragEvent): void => {
      setDragging(false);
      const files = event.dataTransfer?.files;
      if (!files?.length) return;
      event.preventDefault();
      if (files.length === 1) void openFile(files[0]);
      else useStore.setState({ error: `That was ${files.length} files. Drop one at a time.` });
    };
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener('dragover', onDragOver, options);
    addEventListener('dragleave', (event) => event.relatedTarget || setDragging(false), options);
    addEventListener('drop', onDrop, options);
    addEventListener('paste', onPaste, options);
    return () => listening.abort();
  }, []);

  return (
    <>
      <input
        id="table-input"
        type="file"
        hidden
        aria-label="Table to check"
        onChange={(event) => take(event, openFile)}
      />
      <input
        id="trusted-input"
        type="file"
        hidden
        aria-label="Trusted file"
        onChange={(event) => take(event, chooseTrusted)}
      />
      {dragging && <div className="drop-veil">Drop to check this file</div>}
    </>
  );
}

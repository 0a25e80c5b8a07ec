// Has LibreOffice open a workbook, as a second opinion on what Oddcell writes.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { columnLetters } from '../sheet';
import { attribute } from '../xlsx/tags';
import { decodeEntities } from '../xlsx/xml';

export interface OpenedCell {
  /** `float`, `date`, `percentage`, `currency`, `boolean` or `string`. */
  type?: string;
  value?: string;
  formula?: string;
  link?: string;
}

export interface OpenedWorkbook {
  xml: string;
  /** By address, such as `Orders!C2`. */
  cells: Record<string, OpenedCell>;
}

export function hasLibreOffice(): boolean {
  return spawnSync('soffice', ['--version']).status === 0;
}

/** All in one run, since LibreOffice is slow to start. */
export function openInLibreOffice(workbooks: Record<string, Uint8Array>): Record<string, OpenedWorkbook> {
  const folder = mkdtempSync(join(tmpdir(), 'oddcell-'));
  try {
    const names = Object.keys(workbooks);
    for (const name of names) writeFileSync(join(folder, `${name}.xlsx`), workbooks[name]);
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    const files = names.map((name) => `${name}.xlsx`);
    execFileSync('soffice', [profile, '--headless', '--convert-to', 'fods', ...files], {
      cwd: folder,
      stdio: 'ignore',
    });
    const opened = names.map((name) => readFileSync(join(folder, `${name}.fods`), 'utf8'));
    return Object.fromEntries(opened.map((xml, at) => [names[at], { xml, cells: cellsOf(xml) }]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function cellsOf(xml: string): OpenedWorkbook['cells'] {
  const elements = (within: string, name: string): RegExpExecArray[] => [
    ...within.matchAll(new RegExp(`<table:${name}(\\s[^>]*?)?(?:/>|>(.*?)</table:${name}>)`, 'gs')),
  ];
  const cells: OpenedWorkbook['cells'] = {};
  for (const [, sheet, rows] of elements(xml, 'table')) {
    let row = 1;
    for (const [, rowAttributes = '', content] of elements(rows, 'table-row')) {
      let column = 0;
      for (const [, attributes = '', inside = ''] of elements(content, 'table-cell')) {
        const own = (name: string): string | undefined => attribute(attributes, name);
        const text = decodeEntities(inside.replace(/<[^>]*>/g, '').trim());
        const cell = {
          type: own('office:value-type'),
          value: own('office:value') ?? own('office:date-value') ?? own('office:boolean-value') ?? text,
          formula: own('table:formula')?.replace(/^of:|[[\]]|(?<=[[:])\./g, ''),
          link: attribute(inside, 'xlink:href'),
        };
        const end = column + Number(own('table:number-columns-repeated') ?? 1);
        for (; cell.type && column < end; column++)
          cells[`${attribute(sheet, 'table:name')}!${columnLetters(column)}${row}`] = cell;
        column = end;
      }
      row += Number(attribute(rowAttributes, 'table:number-rows-repeated') ?? 1);
    }
  }
  return cells;
}

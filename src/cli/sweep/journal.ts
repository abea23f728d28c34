import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { writing } from '../errors.ts';
import { readIfPresent } from '../input.ts';
import { explainDifference, type Identity } from './table.ts';

const MARK = '#turnwise-sweep ';
const CHECKSUM_LENGTH = 12;

/**
 * The rows of a sweep under way. It is only ever appended to, and every record has a checksum and a line of its own,
 * so a torn write loses only itself. No lock is needed: a run that two processes both record has the same row twice.
 */
export type Journal = {
  /** The whole rows found on opening, perhaps with repeats. */
  rows: string[];
  append(row: string): void;
  close(): void;
};

export function journalPath(out: string): string {
  return `${out}.journal`;
}

function checksum(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, CHECKSUM_LENGTH);
}

function wholeRecords(text: string): string[] {
  return text.split(/\r?\n/).flatMap((line) => {
    const record = line.slice(0, -CHECKSUM_LENGTH - 1);
    return line.endsWith(` ${checksum(record)}`) ? [record] : [];
  });
}

/** Returns the journal's rows, or `undefined` if no sweep has claimed it. The first whole claim holds. */
function readRows(path: string, identity: Identity): string[] | undefined {
  const text = readIfPresent(path).toString();
  const firstLine = text.trimStart().split(/\r?\n/, 1)[0];
  if (!firstLine.startsWith(MARK) && !MARK.startsWith(firstLine)) {
    throw new Error(`${path} is not a sweep's journal, and was left as it is. Move it, or choose another --out.`);
  }
  const records = wholeRecords(text);
  const claim = records.find((record) => record.startsWith(MARK));
  if (claim === undefined) return undefined;
  const difference = explainDifference(JSON.parse(claim.slice(MARK.length)), identity);
  if (difference) {
    throw new Error(
      `${path} holds work from ${difference}. Repeat that sweep, delete the file, or choose another --out.`,
    );
  }
  return records.filter((record) => !record.startsWith(MARK));
}

export function openJournal(out: string, identity: Identity): Journal {
  const path = journalPath(out);
  const found = readRows(path, identity);
  const file = writing(path, () => openSync(path, 'a'));
  const append = (record: string): void =>
    writing(path, () => appendFileSync(file, `\n${record} ${checksum(record)}\n`));
  if (!found) append(MARK + JSON.stringify(identity));
  // A new journal is read again, since another sweep may have claimed it in the same instant.
  const rows = found ?? readRows(path, identity) ?? [];
  return { rows, append, close: (): void => closeSync(file) };
}

/** Removes the journal once `out` is on the disk itself, so that a power cut cannot take both. */
export function retireJournal(out: string): void {
  // Writing nothing leaves the file as it is, and `flush` syncs it.
  writing(out, () => writeFileSync(out, '', { flag: 'r+', flush: true }));
  rmSync(journalPath(out), { force: true });
}

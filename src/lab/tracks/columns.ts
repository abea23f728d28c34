// Which column of a table holds what, from its header and the option `columns`.
import { show, unknownName } from '../../scene/errors.ts';
import { type Meaning, meaningOf, plainName, ROLES, type Role } from './names.ts';

export interface Column {
  readonly index: number;
  /** As a message names it. */
  readonly name: string;
  readonly unit?: string;
  /** Whether the option names it. */
  readonly isChosen?: boolean;
}

export type Columns = Partial<Record<Role, Column>>;

/** What a list of the file's own names stands for. */
const USUAL_ORDER: readonly Role[] = ['id', 'frame', 'x', 'y', 'z'];
const RECORDING = 'frame,time,species,id,';

/** A table with no header has an empty one. `option` is how a message names the option. */
type Search = { readonly header: readonly string[]; readonly width: number; readonly option: string };

function lacking(columns: Partial<Record<Role, unknown>>): string[] {
  const lacks = { id: !columns.id, 'frame or time': !columns.frame && !columns.time, x: !columns.x, y: !columns.y };
  return Object.entries(lacks).flatMap(([role, isLacking]) => (isLacking ? [role] : []));
}

function findRole({ header, option }: Search, role: Role): number {
  const matches = header
    .map((name, index) => ({ index, ...meaningOf(name) }))
    .filter((match): match is Meaning & { index: number } => match.role === role)
    .sort((a, b) => a.rank - b.rank);
  const [first, second] = matches;
  if (second?.rank !== first?.rank || !first) return first?.index ?? -1;
  const both = [first, second].map(({ index }) => `column ${index + 1}, ${show(header[index])},`).join(' and ');
  throw new Error(`${both} could each be ${role}. Choose with ${option}, as in ${role}=${first.index + 1}.`);
}

function findName(header: readonly string[], name: string): number {
  if (header.includes(name)) return header.indexOf(name);
  return plainName(name) === '' ? -1 : header.findIndex((cell) => plainName(cell) === plainName(name));
}

function columnAt(header: readonly string[], index: number, asked?: Meaning): Column {
  const name = header[index] || `column ${index + 1}`;
  const own = meaningOf(name);
  const isAlike = !asked || asked.role === own?.role;
  return { index, name, unit: asked?.unit ?? (isAlike ? own?.unit : undefined), isChosen: asked !== undefined };
}

function fromHeader(search: Search, roles: readonly Role[]): Columns {
  const found = roles.map((role) => [role, findRole(search, role)] as const).filter(([, index]) => index >= 0);
  return Object.fromEntries(found.map(([role, index]) => [role, columnAt(search.header, index)]));
}

/** Entries such as `id=fish`, `x=3` and `z=`, which amend what the header says. */
function fromPairs(search: Search, pairs: readonly string[]): Columns {
  const { header, width, option } = search;
  const chosen: Columns = {};
  for (const pair of pairs) {
    const [, left, name] = /^([^=]*)=\s*(.*)$/s.exec(pair) as string[];
    const meaning = meaningOf(left);
    if (!meaning) throw new Error(unknownName('role', left, ROLES, option));
    const named = findName(header, name);
    const index = named < 0 && /^[1-9]\d*$/.test(name) && Number(name) <= width ? Number(name) - 1 : named;
    if (index < 0 && name !== '') throw new Error(unknownName('column', name, header, option));
    chosen[meaning.role] = index < 0 ? undefined : columnAt(header, index, meaning);
  }
  const taken = Object.values(chosen).map((column) => column?.index);
  const rest = header.map((name, index) => (taken.includes(index) ? '' : name));
  const open = ROLES.filter((role) => !(role in chosen));
  return { ...fromHeader({ ...search, header: rest }, open), ...chosen };
}

/** A list such as `id,frame,x,y`: by name if the header has them all, and otherwise by place. */
function fromList(search: Search, list: readonly string[]): Columns {
  const { header, width, option } = search;
  let meanings = list.map(meaningOf);
  const found = list.map((name, at) => {
    const [index, role] = [findName(header, name), meanings[at]?.role];
    return index < 0 && role ? findRole(search, role) : index;
  });
  const isByName = !found.includes(-1);
  const hasRoles = lacking(Object.fromEntries(meanings.map((meaning) => [meaning?.role, true]))).length === 0;
  if (isByName && !hasRoles && list.length <= USUAL_ORDER.length) {
    meanings = meanings.map((own, at) => (at === 1 && own?.role === 'time' ? own : meaningOf(USUAL_ORDER[at])));
  }
  if (!isByName && list.length > width) {
    throw new Error(`${option} names ${list.length} columns, but there are ${width}.`);
  }
  const columns: Columns = {};
  for (const [at, meaning] of meanings.entries()) {
    if (!meaning) continue;
    if (columns[meaning.role]) throw new Error(`${option} names ${meaning.role} twice.`);
    if (!isByName && found[at] >= 0 && found[at] !== at && !list.includes('-')) {
      const clash = `${option} has ${list[at]} in column ${at + 1}, but the header has it in ${found[at] + 1}.`;
      throw new Error(`${clash} Follow the file's order, or write pairs such as id=NAME.`);
    }
    columns[meaning.role] = columnAt(header, isByName ? found[at] : at, meaning);
  }
  // So that a list that is meant for another file cannot cost a recording its clock.
  return header.join().startsWith(RECORDING) ? { ...fromHeader(search, ['time', 'species']), ...columns } : columns;
}

export function findColumns(search: Search, asked: readonly string[] = []): Columns {
  const { header, option } = search;
  const pairs = asked.filter((entry) => entry.includes('='));
  if (pairs.length > 0 && pairs.length < asked.length) {
    throw new Error(`${option} must be all names, as in id,frame,x,y, or all pairs, as in id=fish,x=3.`);
  }
  const columns = pairs.length < asked.length ? fromList(search, asked) : fromPairs(search, pairs);
  const missing = lacking(columns);
  if (missing.length === 0) return columns;
  if (asked.length > 0) throw new Error(`${option} leaves no column for ${missing.join(', ')}.`);
  const inOrder = `in order with ${option}, as in id,frame,x,y`;
  if (header.length === 0) throw new Error(`there is no header. Name the columns ${inOrder}.`);
  const fault = `the header ${show(header.join())} has no column for ${missing.join(', ')}.`;
  const example = missing.map((roles) => `${roles.split(' ')[0]}=NAME`).join();
  const shape = columns.id || columns.x ? '' : ' A table needs a row for each individual in each frame.';
  throw new Error(`${fault} Name the columns ${inOrder}, or only those, as in ${example}.${shape}`);
}

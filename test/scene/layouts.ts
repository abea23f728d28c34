// Writes a scene as text in several layouts, and notes where each key and value went. No parser is involved.

/** Text that is written as it stands. */
export class Raw {
  constructor(text) {
    this.text = text;
  }
}

/** An object's fields as a list, which may repeat a name or be in any order. */
export class Fields {
  constructor(entries) {
    this.entries = entries;
  }
}

/** What follows an opening bracket or a comma, a key's colon, and the last item. */
export const LAYOUTS = {
  'one line': { gap: () => '', colon: ':', last: '' },
  'one value a line': { gap: (depth) => `\n${'  '.repeat(depth)}`, colon: ': ', last: '' },
  'CRLF, tabs and trailing commas': { gap: (depth) => `\r\n${'\t'.repeat(depth)}`, colon: ' : ', last: ',' },
  'CR, with values under their keys': { gap: () => '\r', colon: ':\r\r   ', last: '' },
  comments: { gap: () => ' // "speed": [{\n/* }],\r\n é */ ', colon: ': /* "x": 1 */ ', last: '' },
};

export function write(scene, { gap, colon, last }) {
  let text = '';
  const offsets = new Map();
  function add(value, path) {
    offsets.set(JSON.stringify(['value', path]), text.length);
    if (value instanceof Raw || Object(value) !== value) {
      text += value instanceof Raw ? value.text : JSON.stringify(value);
      return;
    }
    const isList = Array.isArray(value);
    const entries = value instanceof Fields ? value.entries : isList ? [...value.entries()] : Object.entries(value);
    text += isList ? '[' : '{';
    entries.forEach(([key, item], index) => {
      text += gap(path.length + 1);
      offsets.set(JSON.stringify(['key', [...path, key]]), text.length);
      if (!isList) text += JSON.stringify(key) + colon;
      add(item, [...path, key]);
      text += index < entries.length - 1 ? ',' : last;
    });
    text += gap(path.length) + (isList ? ']' : '}');
  }
  add(scene, []);

  /** "line:column" of the last 'key' or 'value' written at `path`. */
  function placeOf(part, path) {
    const offset = offsets.get(JSON.stringify([part, path]));
    if (offset === undefined) throw new Error(`Nothing was written at ${JSON.stringify(path)}.`);
    const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
    return `${lines.length}:${lines.at(-1).length + 1}`;
  }
  return { text, placeOf };
}

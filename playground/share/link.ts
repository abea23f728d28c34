// The format of a share link: `#scene=1.<length>.<data>`. docs/compatibility.md specifies it.
// Links outlive releases, so version 1 must always open. A new format takes a new number.
import { base64urlnopad } from '@scure/base';
import type { Scene } from 'turnwise/world';
import { compactJson } from './print.ts';
import { MAX_SCENE_BYTES, MAX_SCENE_SIZE, tryScene } from './read.ts';

const MARK = '#scene=';
const LINK_VERSION = 1;
/** Firefox opens no address longer than 2²⁰ characters. */
const MAX_LINK_CHARACTERS = 1_000_000;
/** Deflate expands by at most 1,032 times, so reading stops within about a megabyte of the cap. */
const SLICE_BYTES = 1024;

const DAMAGED = 'This link is damaged: some of its characters have changed. Ask for it again, or for the scene file.';
const CUT = 'This link is cut short. Copy all of it, or ask for the scene file.';

/** Undefined if it would give more than `MAX_SCENE_BYTES`. Throws if the data or its checksum is wrong. */
async function gunzip(packed: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer | undefined> {
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller): void {
      if (offset < packed.length) controller.enqueue(packed.subarray(offset, offset + SLICE_BYTES));
      else controller.close();
      offset += SLICE_BYTES;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_SCENE_BYTES) {
      await reader.cancel();
      return undefined;
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).arrayBuffer();
}

function dataOf(link: string): string {
  if (link.length > MAX_LINK_CHARACTERS) {
    throw new Error(`This link is too long: it has ${link.length} characters, and the most is ${MAX_LINK_CHARACTERS}.`);
  }
  const version = Number(/^\d{1,6}(?=\.)/.exec(link)?.[0]);
  if (version > LINK_VERSION) {
    throw new Error(`This link has format ${version}, which needs a newer Turnwise. This one reads ${LINK_VERSION}.`);
  }
  const parts = /^1\.(\d+)\.([\w-]*)/.exec(link);
  if (!parts) throw new Error(/^(1(\.\d*)?)?$/.test(link) ? CUT : DAMAGED);
  const [whole, length, data] = parts;
  // What follows the data, such as the full stop of a sentence that held the link, is no part of it.
  if (data.length >= Number(length)) return data.slice(0, Number(length));
  throw new Error(/^(\.*|%E2%80%A6|…)$/.test(link.slice(whole.length)) ? CUT : DAMAGED);
}

/** The fragment of a link to a scene, with its `#`. */
export async function writeLink(scene: Scene): Promise<string> {
  const text = new Blob([compactJson(scene)]);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const data = base64urlnopad.encode(new Uint8Array(packed));
  const link = `${MARK}${LINK_VERSION}.${data.length}.${data}`;
  if (text.size > MAX_SCENE_BYTES || link.length > MAX_LINK_CHARACTERS) {
    throw new Error('This scene is too large for a link. Save it as a file.');
  }
  return link;
}

/** The text of the scene in a share link's fragment, not yet checked. */
export async function unpackLink(hash: string): Promise<ArrayBuffer> {
  const data = dataOf(hash.slice(MARK.length));
  let bytes: ArrayBuffer | undefined;
  try {
    bytes = await gunzip(new Uint8Array(base64urlnopad.decode(data)));
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
  if (!bytes) throw new Error(`This link is too large: it unpacks to more than ${MAX_SCENE_SIZE}.`);
  return bytes;
}

export const isLink = (hash: string): boolean => hash.startsWith(MARK);

/** The checked scene in a share link's fragment. An error's message is for the person. */
export async function readLink(hash: string): Promise<Scene> {
  return tryScene({ bytes: await unpackLink(hash), name: 'link' });
}

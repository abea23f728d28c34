// Files in and out of the page.
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** Long enough for any browser to have started the download. */
const KEEP_URL_MS = 60_000;

/** Returns the name that it was saved under. */
export function download(blob: Blob, name: string, extension: string): string {
  const href = URL.createObjectURL(blob);
  const file = `${name.replace(/[^\p{L}\p{N}_-]+/gu, '-') || 'scene'}.${extension}`;
  Object.assign(document.createElement('a'), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  return file;
}

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

/** Takes files that are dropped anywhere on the page. */
export function acceptDrops(take: (files: File[]) => void): void {
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => hasFiles(event) && event.preventDefault());
  }
  addEventListener('drop', (event) => take([...(event.dataTransfer?.files ?? [])]));
}

/** Covers the page while a file hovers over it. */
export function DropVeil(): JSX.Element {
  const [hovers, setHovers] = useState(false);
  useLayoutEffect(() => addEventListener('dragover', (event) => setHovers(hasFiles(event))), []);
  useLayoutEffect(() => addEventListener('drop', () => setHovers(false)), []);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Open file" does the same by keyboard
    <div class="share-drop" hidden={!hovers} onDragLeave={() => setHovers(false)}>
      Drop a scene file to open it
    </div>
  );
}

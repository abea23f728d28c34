// The edited scenes that this browser keeps. Each has a key of its own, so that tabs cannot overwrite each other's.
import * as v from 'valibot';
import { withStorage } from './storage.ts';

const PREFIX = 'turnwise-work:';

/** What one release has saved, later ones must read: add only optional fields. */
const WORK = v.object({
  id: v.string(),
  name: v.string(),
  /** Milliseconds since 1970. */
  time: v.pipe(v.number(), v.safeInteger()),
  /** The address's query, which names the page that plays it and holds that page's own settings. */
  query: v.string(),
  /** As JSON. */
  scene: v.string(),
  /** What the JSON editor held, if that was the person's own text. */
  text: v.optional(v.string()),
});
export type Work = v.InferOutput<typeof WORK>;

const STORED = v.pipe(v.string(), v.parseJson(), WORK);

export class SavedWork {
  /** What the browser would not store, which so lasts only as long as the page. */
  readonly #unstored = new Map<string, Work>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    addEventListener('storage', onChange);
  }

  /** Newest first. */
  get all(): Work[] {
    const keys = withStorage((storage) => Object.keys(storage)) ?? [];
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const works = [...new Set([...ids, ...this.#unstored.keys()])].flatMap((id) => this.get(id) ?? []);
    return works.sort((a, b) => b.time - a.time);
  }

  get(id: string): Work | undefined {
    const stored = v.safeParse(
      STORED,
      withStorage((storage) => storage.getItem(PREFIX + id)),
    );
    return this.#unstored.get(id) ?? (stored.success ? stored.output : undefined);
  }

  /** Returns whether the browser stored it. If so it takes the place of `older`, unless that has been changed since. */
  put(work: Work, older?: Work): boolean {
    // The older goes first, since there may be room for only one.
    const replaces = older && this.get(older.id)?.time === older.time;
    if (replaces) this.remove(older.id);
    const isStored = withStorage((storage) => {
      storage.setItem(PREFIX + work.id, JSON.stringify(work));
      return true;
    });
    if (isStored) this.#unstored.delete(work.id);
    else {
      this.#unstored.set(work.id, work);
      if (replaces) this.put(older);
    }
    this.#onChange();
    return isStored ?? false;
  }

  remove(id: string): void {
    withStorage((storage) => storage.removeItem(PREFIX + id));
    this.#unstored.delete(id);
    this.#onChange();
  }
}

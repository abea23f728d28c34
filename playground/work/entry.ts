import type { Scene } from 'turnwise/world';
import { writeLink } from '../share/link.ts';
import { NOT_HELD } from './address.ts';
import type { SavedWork, Work } from './saved.ts';

/** Milliseconds after which a page that began to unload is taken to be staying. */
const UNLOAD_TIME = 5000;

/** `isOwn` is whether the work was done at this entry. `time` is the work's when the address was last written. */
type State = { id?: string; isOwn?: boolean; time?: number } | null;

/** The entry in the browser's history that stands for the scene on show: its address, and the id of its saved work. */
export class Entry {
  /** Whether the address opens the scene as it now is. */
  holdsScene = true;
  /** Not while the address is one that the person went to, and that has yet to open or could not. */
  isOurs = false;
  #latestWrite = 0;
  #unloading: Promise<void> | undefined;

  constructor() {
    // If the address changes while a reload is under way, Chromium loads the old one and forgets the entry's state.
    addEventListener('beforeunload', () => {
      this.#unloading = new Promise((resolve) => setTimeout(resolve, UNLOAD_TIME));
    });
  }

  /** The work that was on show when the browser was last at this entry, unless storage has fallen behind the address. */
  workIn(saved: SavedWork): Work | undefined {
    const { id = '', time = 0 } = (history.state as State) ?? {};
    const work = saved.get(id);
    return work && work.time >= time ? work : undefined;
  }

  get ownsWork(): boolean {
    return (history.state as State)?.isOwn === true;
  }

  /** The address has opened its scene. */
  adopt(): void {
    this.isOurs = this.holdsScene = true;
  }

  /** The scene has changed since the address was written. */
  outdate(): void {
    this.holdsScene = false;
    this.#latestWrite++;
  }

  /**
   * Ties the entry, or a new one if it is not ours, to some work. This is done at once, so that a reload finds the work
   * even before the address has been written.
   */
  claim(id: string | undefined, isOwn: boolean): void {
    this.outdate();
    history[this.isOurs ? 'replaceState' : 'pushState']({ id, isOwn } satisfies State, '');
    this.isOurs = true;
  }

  /** Gives false if the scene does not fit, and the address says so instead. With no scene, the query is all. */
  async write(query: string, scene?: Scene, time?: number): Promise<boolean> {
    const write = ++this.#latestWrite;
    const hash = scene ? await writeLink(scene).catch(() => NOT_HELD) : '';
    const fits = hash !== NOT_HELD;
    if (this.#unloading) await this.#unloading;
    if (write === this.#latestWrite && this.isOurs) {
      const state: State = { ...history.state, time: fits ? time : undefined };
      history.replaceState(state, '', location.pathname + query + hash);
      this.holdsScene = fits;
    }
    return fits;
  }
}

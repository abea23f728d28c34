import type { Scene } from 'turnwise/world';
import type { Draft } from '../editor/json/draft.ts';
import { CATALOGUE, pageOf } from '../pages/index.ts';
import { isEditOnTrial } from '../share/gate.ts';
import { compactJson } from '../share/print.ts';
import type { Stage } from '../stage.ts';
import { FILE, queryFor, type Source } from './address.ts';
import type { Entry } from './entry.ts';
import type { SavedWork } from './saved.ts';

/** Milliseconds without a change before it is saved. Safari throws if a page rewrites its address much more often. */
const REST = 350;

const NOT_STORED = 'This browser is not keeping your edits: its storage is full or blocked.';
const ONLY_IN_ADDRESS = `${NOT_STORED} The address holds them, so bookmark it, or save a file in Share.`;
const NOWHERE = `${NOT_STORED} They are too large for the address too, so save a file in Share.`;
const ONLY_IN_STORAGE =
  'This scene is too large for the address, which opens it only in this browser. To pass it on, save a file in Share.';

type Parts = { stage: Stage; draft: Draft; saved: SavedWork; entry: Entry };
type Seen = { scene: Scene; query: string };

/** The scene on show, from its opening to the next one's. It saves each change to the address and to storage. */
export class Visit {
  readonly origin: string | undefined;
  isEdited: boolean;
  readonly #parts: Parts;
  readonly #end = new AbortController();
  readonly #source: Partial<Source>;
  readonly #first: Seen;
  /** Of its own record, from its first change. Two tabs that opened one record so never write to the same. */
  #ownId: string | undefined;
  #savedAt: number | undefined;
  #isStored = true;
  /** The stage also announces a scene that has not changed. */
  #seen: Seen;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastNotice: string | undefined;

  constructor(parts: Parts, source: Partial<Source>) {
    const { stage } = parts;
    const { signal } = this.#end;
    this.#parts = parts;
    this.#source = source;
    this.origin = source.origin;
    this.isEdited = this.#beganEdited;
    this.#first = this.#seen = { scene: stage.scene, query: this.#query };
    stage.on('scene', () => this.#isAs(this.#seen) || this.#noteChange(), signal);
    stage.on('text', () => this.#noteChange(), signal);
    stage.on('close', () => this.#close(), signal);
    // A phone may discard a hidden page without another word.
    document.addEventListener('visibilitychange', () => this.save(), { signal });
    addEventListener('pagehide', () => this.#saveOnLeaving(), { signal });
    addEventListener('beforeunload', (event) => this.#beforeUnload(event), { signal });
  }

  /** Of the record that is on show. */
  get id(): string | undefined {
    return this.#ownId ?? this.#source.work?.id;
  }

  /** Does nothing unless there is a change to save. */
  save(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { work, continues } = this.#source;
    const isAsOpened = this.#isAs(this.#first) && this.#parts.draft.ownText === work?.text;
    if (this.#isAsShipped) this.#dropRecord(false);
    else if (isAsOpened && !continues) this.#dropRecord(this.#beganEdited);
    else this.#store();
    void this.writeAddress();
  }

  async writeAddress(): Promise<void> {
    const { stage, entry } = this.#parts;
    if (!entry.isOurs) return;
    const fits = await (this.#isAsShipped
      ? entry.write(`?scene=${this.origin}`)
      : entry.write(this.#query, stage.scene, this.#savedAt));
    if (this.#end.signal.aborted) return;
    // A file that nobody has edited needs no record, unless that is the only way for a reload to open it.
    if (!fits && !this.id) {
      this.#claim();
      this.#store();
    }
    if (!this.#isStored) this.#tell(fits ? ONLY_IN_ADDRESS : NOWHERE);
    else if (!fits) this.#tell(ONLY_IN_STORAGE);
  }

  get #beganEdited(): boolean {
    const { work, settings } = this.#source;
    return work !== undefined || settings?.has('page') === true;
  }

  #isAs({ scene, query }: Seen): boolean {
    return scene === this.#parts.stage.scene && query === this.#query;
  }

  get #query(): string {
    return queryFor(this.origin, pageOf(this.origin).settings?.write() ?? {});
  }

  /** Whether every edit to a scene of the catalogue has been undone. */
  get #isAsShipped(): boolean {
    const { stage, draft } = this.#parts;
    const shipped = CATALOGUE.get(this.origin ?? '')?.scene;
    if (!shipped || compactJson(shipped) !== compactJson(stage.scene)) return false;
    return this.#query === queryFor(this.origin, {}) && draft.ownText === undefined;
  }

  #noteChange(): void {
    const { stage, entry } = this.#parts;
    this.#seen = { scene: stage.scene, query: this.#query };
    // A served file keeps its own entry, so that Back reads the file again.
    if (this.origin === FILE && !this.isEdited) entry.isOurs = false;
    if (this.#ownId && entry.isOurs) entry.outdate();
    else this.#claim();
    this.isEdited = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), REST);
    // With no record for a reload to find, the address must be right at once.
    if (!stage.canUndo && this.#isAsShipped) this.save();
  }

  #claim(): void {
    this.#ownId ??= `${Date.now()}-${Math.random()}`;
    this.#parts.entry.claim(this.#ownId, true);
  }

  #store(): void {
    const { stage, draft, saved } = this.#parts;
    const contents = { name: stage.name, query: this.#query, scene: compactJson(stage.scene), text: draft.ownText };
    this.#savedAt = Date.now();
    const { work, continues } = this.#source;
    const record = { id: this.id as string, time: this.#savedAt, ...contents };
    this.#isStored = saved.put(record, continues ? work : undefined);
  }

  /** For when every change has been taken back. */
  #dropRecord(isEdited: boolean): void {
    const { saved, entry } = this.#parts;
    this.isEdited = isEdited;
    this.#isStored = true;
    saved.remove(this.#ownId as string);
    this.#ownId = this.#savedAt = undefined;
    if (entry.isOurs) entry.claim(isEdited ? this.id : undefined, false);
  }

  /** Another tab may have replaced or deleted the record meanwhile. */
  #saveOnLeaving(): void {
    this.save();
    if (this.isEdited && this.id && !this.#parts.saved.get(this.id)) this.#store();
  }

  /** Once, and not at every edit. */
  #tell(notice: string): void {
    if (notice !== this.#lastNotice) this.#parts.stage.say(notice);
    this.#lastNotice = notice;
  }

  #beforeUnload(event: Event): void {
    const { entry, draft } = this.#parts;
    // This commits a half-typed field.
    (document.activeElement as HTMLElement | null)?.blur();
    this.save();
    const isInAddress = entry.holdsScene && draft.ownText === undefined;
    if (isEditOnTrial() || (!this.#isStored && !isInAddress)) event.preventDefault();
  }

  #close(): void {
    this.#saveOnLeaving();
    this.#end.abort();
  }
}

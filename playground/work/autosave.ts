// Keeps the scene on show in the page's address and in the browser's storage, and opens it again from either.
import type { Scene } from 'turnwise/world';
import type { Draft } from '../editor/json/draft.ts';
import { genericPage } from '../pages/generic.tsx';
import { CATALOGUE } from '../pages/index.ts';
import type { Page } from '../pages/page.ts';
import { directionOf } from '../run/host.ts';
import { openRead } from '../share/gate.ts';
import { compactJson } from '../share/print.ts';
import type { Stage } from '../stage.ts';
import { FILE, fallbackFor, originOf, queryFor, type Source, sourceOfAddress, sourceOfWork } from './address.ts';
import { Entry } from './entry.ts';
import { SavedWork, type Work } from './saved.ts';

/** Milliseconds without a change before it is saved. Safari throws if a page rewrites its address much more often. */
const REST = 350;

const NOT_STORED = 'This browser is not keeping your edits: its storage is full or blocked.';
const NOTICES = {
  inAddress: `${NOT_STORED} The address holds them, so bookmark it, or save a file in Share.`,
  inStorage:
    'This scene is too large for the address, which opens it only in this browser. To pass it on, save a file in Share.',
  nowhere: `${NOT_STORED} They are too large for the address too, so save a file in Share.`,
};

/** The scene on show, from its opening to the next one's. */
type Visit = {
  origin?: string;
  /** The record that it was opened from, which gives way to its own. */
  opened?: Work;
  /** Of its own record, from its first change. Two tabs that opened one record so never write to the same. */
  id?: string;
  /** When that was last saved. */
  time?: number;
  isEdited: boolean;
  isStored: boolean;
  lastNotice?: string;
};

const pageOf = (origin = ''): Page => CATALOGUE.get(origin)?.page ?? genericPage;

export class Autosave {
  readonly saved: SavedWork;
  readonly #stage: Stage;
  readonly #draft: Draft;
  readonly #entry = new Entry();
  #visit: Visit = { isEdited: false, isStored: true };
  /** The stage also announces a scene that has not changed. */
  #seen: { scene?: Scene; query?: string } = {};
  #isOpening = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(stage: Stage, draft: Draft) {
    this.#stage = stage;
    this.#draft = draft;
    this.saved = new SavedWork(() => stage.emit('work'));
    stage.on('close', () => this.#save());
    stage.on('open', () => this.#isOpening || this.#beginFromOutside());
    stage.on('text', () => this.#noteChange());
    stage.on('scene', () => {
      const { scene, query } = this.#seen;
      if (!this.#isOpening && (scene !== stage.scene || query !== this.#query)) this.#noteChange();
    });
    addEventListener('popstate', () => this.followAddress());
    // A phone may discard a hidden page without another word.
    document.addEventListener('visibilitychange', () => this.#save());
    addEventListener('pagehide', () => this.#save());
    addEventListener('beforeunload', (event) => {
      this.#save();
      const isInAddress = this.#entry.holdsScene && draft.ownText === undefined;
      if (!this.#visit.isStored && !isInAddress) event.preventDefault();
    });
  }

  /** The id of the record that is on show. */
  get currentId(): string | undefined {
    return this.#visit.id ?? this.#visit.opened?.id;
  }

  /** The name under which `?scene=` opens the scene as it was before its edits. */
  get original(): string | undefined {
    return this.#visit.isEdited ? this.#visit.origin : undefined;
  }

  /** What the person most likely wants back, while they have changed nothing here. */
  get earlier(): Work | undefined {
    const { origin, isEdited } = this.#visit;
    const others = isEdited ? [] : this.saved.all.filter(({ id }) => id !== this.currentId);
    const isAskedFor = origin !== undefined && location.search !== '';
    return (isAskedFor && others.find((work) => originOf(work) === origin)) || others[0];
  }

  /** Always ends with a scene on the stage. If that is not the address's, the person is told why. */
  async followAddress(): Promise<void> {
    const stage = this.#stage;
    this.#entry.isOurs = false;
    this.#save();
    const { href } = location;
    const work = this.#entry.workIn(this.saved);
    const source = work ? sourceOfWork(work) : sourceOfAddress(location);
    await openRead(stage, source.read(), (scene) => {
      this.#open(scene, source);
      // It may have opened late, after its trial or in spite of it, and the person has gone on meanwhile.
      if (location.href !== href || this.#entry.isOurs) this.#enter();
      else this.#entry.adopt();
      // The page may have gone before its last change reached the address.
      if (work) void this.#writeAddress();
    });
    if (stage.isOpen) return;
    const fallback = fallbackFor(location);
    this.#open(await fallback.read(), fallback);
  }

  /** Opens saved work, as a new entry in the browser's history. */
  async restore(work: Work): Promise<void> {
    const source = sourceOfWork(work);
    await openRead(this.#stage, source.read(), (scene) => {
      this.#open(scene, source);
      this.#enter();
    });
  }

  #open(scene: Scene, { name, origin, settings = new URLSearchParams(), work }: Source): void {
    const stage = this.#stage;
    const page = pageOf(origin);
    this.#save();
    page.settings?.read(settings);
    this.#isOpening = true;
    try {
      stage.open(scene, name, directionOf(page));
    } finally {
      this.#isOpening = false;
    }
    stage.edited = scene !== CATALOGUE.get(origin ?? '')?.scene;
    this.#begin({ origin, opened: work, isEdited: work !== undefined || settings.has('page') });
    if (work?.text !== undefined) this.#draft.restore(work.text);
  }

  /** For a file, or a scene given in the console. */
  #beginFromOutside(): void {
    this.#begin({ isEdited: false });
    this.#enter();
  }

  #begin(visit: Omit<Visit, 'isStored'>): void {
    this.#visit = { ...visit, isStored: true };
    this.#seen = { scene: this.#stage.scene, query: this.#query };
    this.#stage.emit('work');
  }

  /** Gives the scene on show a new entry in the browser's history. */
  #enter(): void {
    this.#entry.isOurs = false;
    this.#entry.claim(this.currentId);
    void this.#writeAddress();
  }

  get #query(): string {
    const { origin } = this.#visit;
    return queryFor(origin, pageOf(origin).settings?.write() ?? {});
  }

  /** Whether every edit to a scene of the catalogue has been undone. */
  get #isAsShipped(): boolean {
    const { origin } = this.#visit;
    const isSame = compactJson(CATALOGUE.get(origin ?? '')?.scene) === compactJson(this.#stage.scene);
    return isSame && this.#query === queryFor(origin, {}) && this.#draft.ownText === undefined;
  }

  #noteChange(): void {
    const visit = this.#visit;
    this.#seen = { scene: this.#stage.scene, query: this.#query };
    // A served file keeps its own entry, so that Back reads the file again.
    if (visit.origin === FILE && !visit.isEdited) this.#entry.isOurs = false;
    if (visit.id && this.#entry.isOurs) this.#entry.outdate();
    else this.#claim();
    visit.isEdited = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), REST);
    // With no record for a reload to find, the address must be right at once.
    if (!this.#stage.canUndo && this.#isAsShipped) this.#save();
  }

  #claim(): void {
    this.#visit.id ??= `${Date.now()}-${Math.random()}`;
    this.#entry.claim(this.#visit.id);
  }

  /** Does nothing unless there is a change to save. */
  #save(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const visit = this.#visit;
    visit.isEdited = !this.#isAsShipped;
    if (visit.isEdited) this.#store();
    else {
      visit.isStored = true;
      this.saved.remove(visit.id as string);
    }
    void this.#writeAddress();
  }

  #store(): void {
    const { name, scene } = this.#stage;
    const contents = { name, query: this.#query, scene: compactJson(scene), text: this.#draft.ownText };
    const visit = this.#visit;
    visit.time = Date.now();
    visit.isStored = this.saved.put({ id: visit.id as string, time: visit.time, ...contents }, visit.opened);
  }

  async #writeAddress(): Promise<void> {
    const visit = this.#visit;
    if (!this.#entry.isOurs) return;
    const fits = await (this.#isAsShipped
      ? this.#entry.write(`?scene=${visit.origin}`)
      : this.#entry.write(this.#query, this.#stage.scene, visit.time));
    if (visit !== this.#visit) return;
    // A file that nobody has edited needs no record, unless that is the only way for a reload to open it.
    if (!fits && !this.currentId) {
      this.#claim();
      this.#store();
    }
    const notice = visit.isStored ? (fits ? undefined : NOTICES.inStorage) : NOTICES[fits ? 'inAddress' : 'nowhere'];
    if (notice && notice !== visit.lastNotice) this.#stage.say(notice);
    visit.lastNotice = notice ?? visit.lastNotice;
  }
}

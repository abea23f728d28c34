import type { Point } from 'turnwise';
import { cornersOf, distance } from '../../draw/outline.ts';
import { imageNear, shiftToward } from '../../draw/wrap.ts';
import type { Stage } from '../../stage.ts';
import { type Brush, brushesOf } from '../../tiles/brushes.ts';
import type { Stroke } from '../../tiles/stroke.ts';
import { speciesNames } from '../changes.ts';
import { appendIn, getIn, listIn, type Path, setIn } from '../data.ts';
import type { Edits } from '../edits.ts';
import { Corners } from './corners.ts';
import {
  atHome,
  circleBetween,
  facing,
  type Handle,
  handlesOf,
  type Item,
  pathAt,
  polygonOf,
  rectBetween,
  snap,
} from './shapes.ts';

export const TOOLS = ['select', 'circle', 'rect', 'polygon', 'tiles', 'agent'] as const;
export type Tool = (typeof TOOLS)[number];

/** Where the tools' own refusals are shown. */
export const BOARD: Path = ['board'];
/** CSS pixels: half the width of an obstacle that is placed without a drag. */
const USUAL_SIZE = 28;
const LEAST_CORNERS = 3;
const TOOL_PREFIX = 'edit:';

/** The state of the tools on the picture, and what the pointer and the keyboard can both do with it. */
export class Board {
  readonly edits: Edits;
  readonly stage: Stage;
  readonly corners = new Corners(() => this.edits.forgive());
  /** What letting go would place. */
  preview: Item | undefined;
  /** Where the next press or Enter would land. */
  cursor: Point | undefined;
  /** The index of the selected item's handle that the keys act on. */
  handle: number | undefined;
  /** The gesture of a run of arrow keys, which is one undo step. */
  keyRun = {};
  /** The last thing done, for a screen reader. */
  status = '';
  /** The species that was last chosen for the agent tool. */
  chosenSpecies: string | undefined;
  /** The name of the brush that was last chosen for the tile tool. */
  chosenBrush: string | undefined;
  /** The tiles that a drag is painting. */
  stroke: Stroke | undefined;
  #selection: Path | undefined;
  #listLength = 0;

  constructor(edits: Edits) {
    this.edits = edits;
    const { stage } = edits;
    this.stage = stage;
    stage.on('tool', () => {
      // A look at another panel leaves an unfinished polygon to come back to.
      if (this.tool && this.tool !== 'polygon') this.corners.clear();
      this.cursor = undefined;
      this.select(this.tool === 'select' ? this.selection : undefined);
    });
    stage.on('open', () => {
      this.corners.clear();
      this.select(undefined);
    });
    stage.on('scene', () => {
      // Redo must not bring back the corners of a polygon that was given up before this change.
      if (!this.corners.canUndo) this.corners.clear();
      // After an undo that adds or removes an item, the same index may be another item.
      if (!edits.applying && this.#selection && this.#lengthOfList() !== this.#listLength) this.select(undefined);
    });
  }

  get tool(): Tool | undefined {
    return TOOLS.find((tool) => this.stage.tool === TOOL_PREFIX + tool);
  }

  set tool(tool: Tool | undefined) {
    if (tool || this.tool) this.stage.tool = tool ? TOOL_PREFIX + tool : 'play';
  }

  /** The species that the agent tool places. */
  get species(): string | undefined {
    const names = speciesNames(this.edits.scene);
    return names.find((name) => name === this.chosenSpecies) ?? names.at(-1);
  }

  get brush(): Brush | undefined {
    const brushes = brushesOf(this.edits.scene);
    return brushes.find(({ name }) => name === this.chosenBrush) ?? brushes.at(0);
  }

  get selection(): Path | undefined {
    return this.item && this.#selection;
  }

  get item(): Item | undefined {
    return this.#selection && (getIn(this.edits.scene, this.#selection) as Item | undefined);
  }

  get handles(): Handle[] {
    return this.item ? handlesOf(this.item, this.stage.pixel) : [];
  }

  get heldHandle(): Handle | undefined {
    return this.handle === undefined ? undefined : this.handles[this.handle];
  }

  select(path: Path | undefined): void {
    this.#selection = path;
    this.#listLength = this.#lengthOfList();
    this.handle = undefined;
    this.edits.forgive();
  }

  /** The topmost item at a point. `reach` is in CSS pixels. */
  itemAt(point: Point, reach: number): Path | undefined {
    const { world, pixel } = this.stage;
    return pathAt(this.edits.scene, world.scene, point, reach * pixel);
  }

  /** What the tool makes of a drag, or with no `to` of a click. */
  sketch(from: Point, to?: Point): Item {
    const { tool } = this;
    const { pixel } = this.stage;
    const offset = (by: number): Point => snap({ x: from.x + by * pixel, y: from.y + by * pixel }, pixel);
    if (tool === 'circle') return circleBetween(from, to ?? { x: offset(USUAL_SIZE).x, y: from.y }, pixel);
    if (tool === 'rect') return rectBetween(to ? from : offset(-USUAL_SIZE), to ?? offset(USUAL_SIZE), pixel);
    return to ? facing(from, to) : from;
  }

  place(item: Item): boolean {
    const { edits, species } = this;
    if (!item.shape && species === undefined) {
      edits.refuse(BOARD, 'Add a species first.');
      return false;
    }
    const list = item.shape ? ['obstacles'] : ['species', species as string, 'agents'];
    if (!edits.commit(BOARD, (scene) => appendIn(scene, list, atHome(item, this.stage.world.scene)))) return false;
    this.select([...list, listIn(edits.scene, list).length - 1]);
    return true;
  }

  /** The image of a point that lies from the polygon's last corner as it does on the screen, seam or no seam. */
  nextCorner(point: Point): Point {
    const { world, view } = this.stage;
    const last = this.corners.placed.at(-1);
    if (!last) return point;
    const shown = imageNear(world.scene, point, view.camera);
    const shift = shiftToward(world.scene, last, view.camera);
    return { x: shown.x - shift.x, y: shown.y - shift.y };
  }

  /** Adds a corner to the polygon. Within `reach` CSS pixels of its first or last corner, finishes it. */
  addCorner(point: Point, reach: number): void {
    const { placed } = this.corners;
    const { pixel } = this.stage;
    const corner = snap(this.nextCorner(point), pixel);
    const ends = [...placed.slice(0, 1), ...placed.slice(-1)];
    if (ends.some((end) => distance(end, corner) <= reach * pixel)) this.finishPolygon();
    else {
      this.corners.add(corner);
      this.select(undefined);
    }
  }

  finishPolygon(): void {
    const { placed } = this.corners;
    if (placed.length < LEAST_CORNERS) this.edits.refuse(BOARD, `A polygon needs at least ${LEAST_CORNERS} corners.`);
    else if (this.place(polygonOf(placed))) this.corners.clear();
  }

  /** Replaces the selected item, as one move of a gesture. */
  reshape(item: Item, gesture: object): void {
    const path = this.selection;
    // A new shape keeps the old one's layer and the like.
    const whole = atHome({ ...this.item, ...item } as Item, this.stage.world.scene);
    if (path) this.edits.drag(BOARD, (scene) => setIn(scene, path, whole), gesture);
  }

  /** Drags a handle of the selected item. One that makes a corner hands over to that corner's own handle. */
  pull(handle: Handle, to: Point, gesture: object): void {
    if (handle.adds) this.handle = 2 * (handle.corner as number);
    this.reshape(handle.to(snap(to, this.stage.pixel)), gesture);
  }

  /** The index of the corner in hand, if the polygon can spare it. */
  get spareCorner(): number | undefined {
    const { item, heldHandle } = this;
    const canSpare = item?.shape === 'polygon' && cornersOf(item).length > LEAST_CORNERS && !heldHandle?.adds;
    return canSpare ? heldHandle?.corner : undefined;
  }

  removeCorner(): void {
    const { item, selection, spareCorner } = this;
    if (item?.shape !== 'polygon' || !selection || spareCorner === undefined) return;
    const smaller = { ...item, ...polygonOf(cornersOf(item).toSpliced(spareCorner, 1)) };
    if (this.edits.commit(BOARD, (scene) => setIn(scene, selection, smaller))) this.select(selection);
  }

  remove(): void {
    const path = this.selection;
    if (path && this.edits.commit(BOARD, (scene) => setIn(scene, path, undefined))) this.select(undefined);
  }

  #lengthOfList(): number {
    return this.#selection ? listIn(this.edits.scene, this.#selection.slice(0, -1)).length : 0;
  }
}

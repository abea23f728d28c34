import type { Point } from 'turnwise';
import type { Agent, Scene } from 'turnwise/world';
import { onKey } from '../../input/keys.ts';
import type { Drag, Press } from '../../input/pointers.ts';
import type { Stage } from '../../stage.ts';
import type { Running } from '../page.ts';
import { handItems, itemAt, withMovedItem, withNewItem, withoutItem, withoutItems } from './item-scene.ts';
import { keepScatter } from './scatter.ts';
import { placeIn } from './scene-edit.ts';

export const ITEM_HINTS = {
  Click: 'Place an item',
  'Right-click': 'Place the other kind. So does Ctrl+click.',
  Hold: 'Grow it, and its effect',
  Drag: 'Move it',
  Delete: 'Remove the one under the pointer',
  Space: 'Clear them all',
};

export const ITEM_TOOLS = ['Pleasing', 'Displeasing', 'Erase'] as const;

/** Intensity gained in a second of holding. */
const GROWTH_RATE = 3;
/** Milliseconds before growth starts, so that plain clicks give equal items. */
const GROWTH_DELAY = 200;
const RIGHT_BUTTON = 2;

type Grip = { item: Agent; since: number; startIntensity: number; grows: boolean };

/** Lets a person place, grow, drag and remove the items of the scene on the stage. */
export class Items {
  /** What a plain press does. */
  tool: (typeof ITEM_TOOLS)[number] = 'Pleasing';
  readonly #stage: Stage;
  #grip: Grip | undefined;
  #pointer: Point | undefined;

  constructor(stage: Stage, signal: AbortSignal) {
    this.#stage = stage;
    keepScatter(stage, signal);
    onKey('page', (name) => stage.tool === 'play' && this.#pressKey(name), signal);
    stage.on('tick', () => this.#grow(performance.now()), signal);
  }

  /** What a page must do while it runs, for the items to be worked. */
  get gestures(): Pick<Running, 'press' | 'hover'> {
    return { press: (press) => this.#press(press), hover: (at) => this.#hover(at) };
  }

  get all(): Agent[] {
    return handItems(this.#stage.world);
  }

  clear(): void {
    this.#apply(withoutItems);
  }

  #apply(change: (scene: Scene) => Scene, gesture?: Press): void {
    this.#stage.attempt(() => this.#stage.apply(change(this.#stage.scene), gesture));
  }

  #remove(item: Agent | undefined): void {
    if (item?.alive) this.#apply((scene) => withoutItem(scene, this.#stage.world, item));
  }

  #pressKey(name: string): boolean {
    if (name !== 'Space' && name !== 'Delete' && name !== 'Backspace') return false;
    const item = this.#grip?.item ?? (this.#pointer && itemAt(this.#stage, this.#pointer));
    this.#stage.pointers.cancel();
    if (name === 'Space') this.clear();
    else this.#remove(item);
    return true;
  }

  /** Grows the held item. `now` is in milliseconds, on the clock of events. */
  #grow(now: number): void {
    const grip = this.#grip;
    if (!grip?.grows || !grip.item.alive) return;
    const seconds = Math.max(0, now - grip.since - GROWTH_DELAY) / 1000;
    grip.item.intensity = grip.startIntensity + Math.sign(grip.startIntensity) * GROWTH_RATE * seconds;
  }

  #hover(at: Point | undefined): void {
    this.#pointer = at;
    const onItem = this.tool === 'Erase' ? 'pointer' : 'grab';
    this.#stage.frame.style.cursor = this.#grip ? 'grabbing' : at && itemAt(this.#stage, at) ? onItem : '';
  }

  #press(press: Press): Drag | undefined {
    const { button } = press.down;
    if (button !== 0 && button !== RIGHT_BUTTON) return undefined;
    const found = itemAt(this.#stage, press.at, press.isFinger);
    if (this.tool === 'Erase') return { end: () => press.isRepeat || this.#remove(found) };
    const item = found ?? this.#place(press);
    return item && this.#hold(item, press, item !== found);
  }

  #place(press: Press): Agent | undefined {
    const stage = this.#stage;
    const { button, ctrlKey, metaKey } = press.down;
    const isOtherKind = button === RIGHT_BUTTON || ctrlKey || metaKey;
    const intensity = (this.tool === 'Pleasing') === isOtherKind ? -1 : 1;
    return stage.attempt(() => {
      stage.apply(withNewItem(stage.scene, stage.world, { ...press.at, intensity }), press);
      return this.all.at(-1);
    });
  }

  /** The live item follows the hand, and the scene learns of it on release. The whole gesture is one undo step. */
  #hold(item: Agent, press: Press, isNew: boolean): Drag {
    const stage = this.#stage;
    const was = { x: item.x, y: item.y, intensity: item.intensity };
    const grip = { item, since: press.down.timeStamp, startIntensity: was.intensity, grows: true };
    this.#grip = grip;
    return {
      move({ x, y }): void {
        grip.grows = false;
        if (!item.alive) return;
        // Whoever drags an item that was already there was only hesitating before, not growing it.
        if (!isNew) item.intensity = was.intensity;
        Object.assign(item, placeIn(stage.world.scene, { x: was.x + x - press.at.x, y: was.y + y - press.at.y }));
      },
      end: (to, { timeStamp }) => {
        this.#grow(timeStamp);
        this.#grip = undefined;
        if (!item.alive || (!to && item.intensity === was.intensity)) return;
        this.#apply((scene) => withMovedItem(scene, stage.world, was, item), press);
      },
      cancel: () => {
        this.#grip = undefined;
        if (item.alive) Object.assign(item, was);
        stage.retract(press);
      },
    };
  }
}

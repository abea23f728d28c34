import type { JSX } from 'preact';
import { offset, type Point } from 'turnwise';
import type { Agent } from 'turnwise/world';
import { along, FULL_TURN, type Pen } from '../../draw/pen.ts';
import { palette } from '../../draw/theme.ts';
import { Keys } from '../../input/keys.ts';
import { type Drag, follow } from '../../input/pointers.ts';
import type { Stage } from '../../stage.ts';
import { Button } from '../../ui/controls.tsx';
import { useStage } from '../../ui/hooks.ts';
import type { Running } from '../page.ts';
import { handItems, ITEM, itemAt, itemRadius, withMovedItem, withNewItem, withoutItems } from './item-scene.ts';
import { placeIn } from './scene-edit.ts';

export const ITEM_HINTS = {
  Click: 'Place an item',
  'Right-click': 'Place the other kind. So does Ctrl+click.',
  Hold: 'Grow it, and its effect',
  Drag: 'Move it',
  Space: 'Clear them all',
};

const UNSEEN_ALPHA = 0.25;
/** CSS pixels: the least radius that a finger can be expected to hit. */
const FINGER_RADIUS = 20;
const SPIKES = 8;
/** Intensity gained in a second of holding. */
const GROWTH_RATE = 3;
/** Milliseconds before growth starts, so that plain clicks give equal items. */
const GROWTH_DELAY = 200;
const RIGHT_BUTTON = 2;

type Grip = { item: Agent; since: number; startIntensity: number; grows: boolean };

function burr(centre: Point, radius: number): Point[] {
  return Array.from({ length: 2 * SPIKES }, (_, corner) =>
    along(centre, (corner / (2 * SPIKES)) * FULL_TURN, radius * (corner % 2 ? 0.8 : 1.25)),
  );
}

/** Lets a person place, grow, drag and clear the items of the scene on the stage. */
export class Items {
  readonly #stage: Stage;
  #grip: Grip | undefined;
  /** The intensity that a plain press places. */
  sign = 1;

  constructor(stage: Stage, signal: AbortSignal) {
    this.#stage = stage;
    new Keys({ Space: 'clear' }, () => this.clear(), signal);
    stage.on('tick', () => this.#grow(performance.now()), signal);
  }

  /** What a page must do while it runs, for the items to be worked. */
  get gestures(): Pick<Running, 'press' | 'hover'> {
    return { press: (down, at) => this.#press(down, at), hover: (at) => this.#hover(at) };
  }

  get all(): Agent[] {
    return handItems(this.#stage.world);
  }

  clear(): void {
    this.#stage.attempt(() => this.#stage.apply(withoutItems(this.#stage.scene)));
  }

  /** Grows the held item. `now` is in milliseconds, on the clock of events. */
  #grow(now: number): void {
    const grip = this.#grip;
    if (!grip?.grows || !grip.item.alive) return;
    const seconds = Math.max(0, now - grip.since - GROWTH_DELAY) / 1000;
    grip.item.intensity = grip.startIntensity + Math.sign(grip.startIntensity) * GROWTH_RATE * seconds;
  }

  /** A pleasing item is round and marked +, and a displeasing one spiked and marked −. Any not in `seen` are dimmed. */
  draw(pen: Pen, seen?: Agent[]): void {
    const { green, rose, ground } = palette();
    const arm = itemRadius(this.#stage) * 0.45;
    const mark = { stroke: ground, width: 2 };
    for (const item of this.all) {
      const radius = itemRadius(this.#stage, item.intensity);
      const pleasing = item.intensity > 0;
      const fill = pleasing ? green : rose;
      const alpha = !seen || seen.includes(item) ? 1 : UNSEEN_ALPHA;
      pen.circle(item, radius * 1.15 + arm, { fill, alpha: alpha * 0.16 });
      if (pleasing) pen.circle(item, radius, { fill, alpha });
      else pen.polygon(burr(item, radius), { fill, alpha });
      for (const heading of pleasing ? [0, FULL_TURN / 4] : [0]) {
        pen.line([along(item, heading, -arm), along(item, heading, arm)], mark);
      }
    }
  }

  #hover(at: Point | undefined): void {
    this.#stage.frame.style.cursor = this.#grip ? 'grabbing' : at && itemAt(this.#stage, at) ? 'grab' : '';
  }

  /** The live item follows the hand, and the scene learns of it on release. The whole gesture is one undo step. */
  #press(down: PointerEvent, at: Point): Drag | undefined {
    if (this.#grip || (down.button !== 0 && down.button !== RIGHT_BUTTON)) return undefined;
    const stage = this.#stage;
    const gesture = Symbol(ITEM);
    const found = itemAt(stage, at, down.pointerType === 'touch' ? FINGER_RADIUS : 0);
    const item = found ?? this.#place(down, at, gesture);
    if (!item) return undefined;
    const was = { x: item.x, y: item.y };
    const hold = offset(at, item);
    const grip = { item, since: down.timeStamp, startIntensity: item.intensity, grows: true };
    this.#grip = grip;
    const move = (to: Point): void => {
      // Moving an item that was already there leaves its size alone.
      grip.grows = !found;
      if (item.alive) Object.assign(item, placeIn(stage.world.scene, { x: to.x + hold.x, y: to.y + hold.y }));
    };
    return follow(down, move, (dragged, cancelled, { timeStamp }) => {
      this.#grow(timeStamp);
      this.#grip = undefined;
      if (!item.alive) return;
      // The press turned out to be the start of something else, such as a pinch.
      if (cancelled && !found && !dragged) stage.undo();
      else if (dragged || item.intensity !== grip.startIntensity) {
        stage.attempt(() => stage.apply(withMovedItem(stage.scene, stage.world, was, item), gesture));
      }
    });
  }

  #place(down: PointerEvent, { x, y }: Point, gesture: symbol): Agent | undefined {
    const stage = this.#stage;
    const reversed = down.button === RIGHT_BUTTON || down.ctrlKey || down.metaKey;
    const intensity = reversed ? -this.sign : this.sign;
    return stage.attempt(() => {
      stage.apply(withNewItem(stage.scene, stage.world, { x, y, intensity }), gesture);
      return this.all.at(-1);
    });
  }
}

/** Chooses the kind of item that a press places, since a finger has no right button. */
export function ItemPicker({ items }: { items: Items }): JSX.Element {
  const stage = useStage();
  function choose(sign: number): void {
    items.sign = sign;
    stage.tool = 'play';
  }
  return (
    <div class="item-picker">
      <div role="radiogroup" aria-label="Item to place">
        {Object.entries({ Pleasing: 1, Displeasing: -1 }).map(([label, sign]) => (
          <label class={`${label.toLowerCase()} row muted`}>
            <input type="radio" name="item-kind" checked={sign === items.sign} onChange={() => choose(sign)} />
            {label}
          </label>
        ))}
      </div>
      <Button aria-label="Clear items" onClick={() => items.clear()}>
        Clear
      </Button>
    </div>
  );
}

// Turns the mouse, touches and keys into moves of the game.

import type Phaser from 'phaser';
import { TOWERS, type TowerKind } from './balance.ts';
import type { Defence } from './defence.ts';
import type { Cell } from './level.ts';

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Where the arrow keys start from. */
const MIDDLE: Cell = { column: 8, row: 6 };

export class Controls {
  tool: TowerKind | 'sell' = 'gun';
  cursor?: Cell;
  /** Why the tool cannot be used at the cursor. */
  refusal?: string;
  /** Why the last tower was not built. It lasts until the cursor moves or the tool is used again. */
  notice?: string;
  /** Seconds of the game in each real second. */
  pace = 1;
  readonly #defence: Defence;
  #reviewed = '';

  constructor(scene: Phaser.Scene, defence: Defence) {
    this.#defence = defence;
    scene.input.on('pointermove', (pointer: Phaser.Input.Pointer) => this.#moveTo(pointer.x, pointer.y));
    scene.input.on('pointerdown', (pointer: Phaser.Input.Pointer) => {
      const moved = this.#moveTo(pointer.x, pointer.y);
      // A finger cannot hover, so its first tap only shows what a second would do.
      if (pointer.wasTouch ? !moved : pointer.leftButtonDown()) this.#useTool();
    });

    const listening = new AbortController();
    const { signal } = listening;
    scene.events.once('shutdown', () => listening.abort());
    const actions: Record<string, () => unknown> = {
      gun: () => (this.tool = 'gun'),
      launcher: () => (this.tool = 'launcher'),
      sell: () => (this.tool = 'sell'),
      wave: () => defence.sendWave(),
      fast: () => (this.pace = this.pace === 1 ? 3 : 1),
      restart: () => scene.scene.restart(),
      again: () => scene.scene.restart(),
    };
    for (const [id, action] of Object.entries(actions))
      document.getElementById(id)?.addEventListener('click', action, { signal });
    // A finger leaves after every tap, and its cursor must stay for the second.
    const leave = ({ pointerType }: PointerEvent): void => {
      if (pointerType !== 'touch') this.cursor = this.notice = undefined;
    };
    scene.game.canvas.addEventListener('pointerleave', leave, { signal });
    addEventListener('keydown', (event) => this.#press(event), { signal });
  }

  /** Brings `refusal` up to date. That searches for routes, so it waits for a change, and returns whether one came. */
  review(): boolean {
    const { tool, cursor } = this;
    const defence = this.#defence;
    const affordable = tool === 'sell' || defence.money >= TOWERS[tool].cost;
    const state = JSON.stringify([tool, cursor, affordable, defence.towers.size]);
    if (state === this.#reviewed) return false;
    this.#reviewed = state;
    if (tool === 'sell') this.refusal = cursor && !defence.towerAt(cursor) ? 'Pick a tower to sell.' : undefined;
    else this.refusal = cursor && defence.refusal(tool, cursor);
    return true;
  }

  #press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      const { x, y } = this.#defence.centreOf(this.cursor ?? MIDDLE);
      const { tileSize } = this.#defence.level;
      this.#moveTo(x + arrow[0] * tileSize, y + arrow[1] * tileSize);
      // Or else Enter would press the button that was last clicked.
      document.getElementById('field')?.focus();
      event.preventDefault();
    } else if (['Enter', ' '].includes(event.key) && !(event.target instanceof HTMLButtonElement)) {
      this.#useTool();
      event.preventDefault();
    } else if (!event.repeat) {
      for (const button of document.querySelectorAll('button'))
        if (button.ariaKeyShortcuts === event.key.toUpperCase()) button.click();
    }
  }

  /** Returns whether that is another cell. */
  #moveTo(x: number, y: number): boolean {
    const { world, tileSize } = this.#defence.level;
    const [column, row] = [Math.floor(x / tileSize), Math.floor(y / tileSize)];
    if (world.tile(column, row) === undefined) return true;
    const moved = column !== this.cursor?.column || row !== this.cursor.row;
    this.cursor = { column, row };
    if (moved) this.notice = undefined;
    return moved;
  }

  #useTool(): void {
    const { tool, cursor } = this;
    if (!cursor) return;
    const tower = this.#defence.towerAt(cursor);
    if (tool === 'sell' && tower) this.#defence.sell(tower);
    this.notice = tool === 'sell' ? undefined : this.#defence.build(tool, cursor);
  }
}

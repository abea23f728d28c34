// The Phaser scene. Each frame it advances the game, and makes the picture match.

import Phaser from 'phaser';
import type { Point } from 'turnwise';
import type { Agent } from 'turnwise/world';
import { CREEP_KINDS, TOWERS } from './balance.ts';
import { Controls } from './controls.ts';
import { Defence, type Tower } from './defence.ts';
import { showPanel } from './panel.ts';

type Image = Phaser.GameObjects.Image;

/** The frames of sprites.png, in order. All face right, as a heading of 0 does. */
const FRAMES = ['beetle', 'newt', 'tortoise', 'base', 'gun', 'launcher', 'bullet', 'rocket'];
const COLOURS = { beetle: 0xff7a6b, newt: 0xffd55e, tortoise: 0xc9b0ff, fine: 0xffffff, refused: 0xff3b4e };
const DEPTH = { routes: 1, things: 2, shots: 3, marks: 4 };

export class Field extends Phaser.Scene {
  defence!: Defence;
  controls!: Controls;
  #routes!: Phaser.GameObjects.Graphics;
  #marks!: Phaser.GameObjects.Graphics;
  readonly #agents = new Map<Agent, Image>();
  readonly #towers = new Map<Tower, { base: Image; turret: Image }>();

  preload(): void {
    this.load.tilemapTiledJSON('map', 'map.tmj').image('tiles', 'tiles.png');
    this.load.spritesheet('sprites', 'sprites.png', { frameWidth: 72 });
  }

  create(): void {
    // Phaser and Turnwise read the same JSON: one for the picture, and one for what is in the way.
    const map = this.make.tilemap({ key: 'map' });
    map.addTilesetImage('tiles');
    for (const { name } of map.layers) map.createLayer(name, 'tiles');
    this.defence = new Defence(this.cache.tilemap.get('map').data);
    this.controls = new Controls(this, this.defence);
    this.#routes = this.add.graphics().setDepth(DEPTH.routes);
    this.#marks = this.add.graphics().setDepth(DEPTH.marks);
    this.events.once('shutdown', () => {
      this.defence.level.world.dispose();
      this.#agents.clear();
      this.#towers.clear();
    });
  }

  override update(_time: number, milliseconds: number): void {
    const { defence, controls } = this;
    const { lives } = defence;
    defence.advance((milliseconds / 1000) * controls.pace);
    if (defence.lives < lives) this.cameras.main.shake(150, 0.004);
    this.#marks.clear();
    this.#drawTowers();
    this.#drawAgents();
    if (controls.review()) this.#drawRoutes();
    this.#drawCursor();
    showPanel(defence, controls);
  }

  #sprite(name: string, { x, y }: Point, depth = DEPTH.things): Image {
    return this.add.image(x, y, 'sprites', FRAMES.indexOf(name)).setDepth(depth);
  }

  #drawTowers(): void {
    const { towers } = this.defence;
    for (const tower of towers) {
      if (this.#towers.has(tower)) continue;
      this.#towers.set(tower, {
        base: this.#sprite('base', tower),
        turret: this.#sprite(tower.kind, tower, DEPTH.shots),
      });
    }
    for (const [tower, { base, turret }] of this.#towers) {
      turret.rotation = tower.heading;
      if (towers.has(tower)) continue;
      this.#fade([base, turret], 0.5);
      this.#towers.delete(tower);
    }
  }

  #drawAgents(): void {
    const { creeps, shots, level } = this.defence;
    for (const agent of [...creeps.keys(), ...shots.keys()]) {
      if (this.#agents.has(agent)) continue;
      const sprite = this.#sprite(agent.species, agent, shots.has(agent) ? DEPTH.shots : DEPTH.things);
      level.world.attach(agent, sprite);
      this.#agents.set(agent, sprite);
    }
    for (const [agent, sprite] of this.#agents) {
      if (agent.alive) continue;
      if (agent.species === 'rocket')
        this.#fade([this.add.circle(sprite.x, sprite.y, 20, 0xffc978).setDepth(DEPTH.shots)], 3);
      this.#fade([sprite], 1.5);
      this.#agents.delete(agent);
    }
    for (const [agent, { health, fullHealth }] of creeps) {
      if (health === fullHealth) continue;
      const { x, y } = level.world.pose(agent);
      const top = y - level.world.scene.species[agent.species].radius - 10;
      this.#marks.fillStyle(0x14202b).fillRect(x - 14, top, 28, 6);
      this.#marks.fillStyle(0x9dff7a).fillRect(x - 13, top + 1, (26 * health) / fullHealth, 4);
    }
  }

  /** Shows the routes that creeps take, or would take with a tower at the cursor. */
  #drawRoutes(): void {
    const { defence } = this;
    const { cursor, tool, refusal } = this.controls;
    this.#routes.clear();
    for (const kind of CREEP_KINDS) {
      for (const gate of defence.level.gates) {
        const route = defence.route(kind, gate, tool === 'sell' || refusal ? undefined : cursor);
        if (route) this.#routes.lineStyle(2, COLOURS[kind], 0.7).strokePoints(route.points);
      }
    }
  }

  #drawCursor(): void {
    const { defence } = this;
    const { cursor, tool, refusal } = this.controls;
    const { tileSize } = defence.level;
    if (!cursor || defence.over) return;
    const { x, y } = defence.centreOf(cursor);
    const colour = refusal ? COLOURS.refused : COLOURS.fine;
    const square = [x - tileSize / 2, y - tileSize / 2, tileSize, tileSize, 6] as const;
    this.#marks
      .fillStyle(colour, 0.3)
      .fillRoundedRect(...square)
      .lineStyle(3, colour)
      .strokeRoundedRect(...square);
    const kind = defence.towerAt(cursor)?.kind ?? (refusal ? 'sell' : tool);
    if (kind === 'sell') return;
    this.#marks.fillStyle(COLOURS.fine, 0.08).fillCircle(x, y, TOWERS[kind].range);
    this.#marks.lineStyle(1.5, COLOURS.fine, 0.6).strokeCircle(x, y, TOWERS[kind].range);
  }

  #fade(targets: Phaser.GameObjects.GameObject[], scale: number): void {
    for (const target of targets)
      this.tweens.add({ targets: target, scale, alpha: 0, duration: 220, onComplete: () => target.destroy() });
  }
}

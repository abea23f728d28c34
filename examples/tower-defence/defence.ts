// The rules of the game. They know nothing of Phaser, so they run in Node too.

import { bearing, type Point, turnToward } from 'turnwise';
import type { Agent, Obstacle, ResolvedObstacle, Route } from 'turnwise/world';
import { CREEP_KINDS, CREEPS, type CreepKind, REFUND, START, TOWERS, type TowerKind, WAVES } from './balance.ts';
import { type Cell, createLevel, type Level, type TiledMap } from './level.ts';

/** Radians a second. */
const TURRET_TURN_RATE = 7;

export interface Tower extends Cell, Point {
  heading: number;
  kind: TowerKind;
  obstacle: ResolvedObstacle;
  /** Seconds until it can fire. */
  reloading: number;
}
export interface Creep {
  health: number;
  fullHealth: number;
}

export class Defence {
  readonly level: Level;
  readonly towers = new Set<Tower>();
  readonly creeps = new Map<Agent<CreepKind>, Creep>();
  readonly shots = new Map<Agent, TowerKind>();
  money = START.money;
  lives = START.lives;
  /** How many waves have been sent. */
  wave = 0;
  /** The creeps of this wave that are still to come, and the seconds until the next. */
  #queue: CreepKind[] = [];
  #wait = 0;

  constructor(map: TiledMap) {
    this.level = createLevel(map);
    const { world } = this.level;
    for (const kind of CREEP_KINDS) {
      world.on('arrived', kind, (creep) => {
        this.lives = Math.max(0, this.lives - CREEPS[kind].harm);
        this.#remove(creep);
      });
      for (const { shot } of Object.values(TOWERS)) world.on('touch', shot, kind, (a, b) => this.#strike(a, b));
    }
  }

  get phase(): 'resting' | 'fighting' | 'won' | 'lost' {
    if (this.lives === 0) return 'lost';
    if (this.#queue.length > 0 || this.creeps.size > 0) return 'fighting';
    return this.wave === WAVES.length ? 'won' : 'resting';
  }

  get over(): boolean {
    return this.phase === 'won' || this.phase === 'lost';
  }

  centreOf({ column, row }: Cell): Point {
    const { tileSize } = this.level;
    return { x: (column + 0.5) * tileSize, y: (row + 0.5) * tileSize };
  }

  towerAt(cell: Cell): Tower | undefined {
    return [...this.towers].find(({ column, row }) => column === cell.column && row === cell.row);
  }

  /** The way out from a place, as it would be with a tower on `cell`. */
  route(kind: CreepKind, from: Point, cell?: Cell): Route | undefined {
    const { world, exit } = this.level;
    return world.route(kind, from, exit, { with: cell ? [this.#footprint(cell)] : [] });
  }

  /** Why that tower cannot be built, wherever the creeps are. */
  refusal(kind: TowerKind, cell: Cell): string | undefined {
    const { gates, isGrass } = this.level;
    if (this.over) return 'The game is over.';
    if (this.towerAt(cell)) return 'There is a tower here already.';
    if (!isGrass(cell)) return 'Towers stand only on grass.';
    if (this.money < TOWERS[kind].cost) return `A ${kind} costs ${TOWERS[kind].cost} gold.`;
    // Each kind has its own size and its own ground, so a way that is open to one can be shut to another.
    const sealed = CREEP_KINDS.find((creep) => gates.some((gate) => !this.route(creep, gate, cell)));
    return sealed && `That would seal the way for a ${sealed}.`;
  }

  /** Builds a tower, or returns why not. */
  build(kind: TowerKind, cell: Cell): string | undefined {
    const refusal = this.refusal(kind, cell) ?? this.#refusalByCreeps(cell);
    if (refusal) return refusal;
    const obstacle = this.level.world.addObstacle(this.#footprint(cell));
    this.towers.add({ ...cell, ...this.centreOf(cell), heading: Math.PI, kind, obstacle, reloading: 0 });
    this.money -= TOWERS[kind].cost;
    return undefined;
  }

  sell(tower: Tower): void {
    if (this.over || !this.towers.delete(tower)) return;
    this.level.world.removeObstacle(tower.obstacle);
    this.money += TOWERS[tower.kind].cost * REFUND;
  }

  sendWave(): void {
    if (this.phase !== 'resting') return;
    const { pattern, times } = WAVES[this.wave++];
    this.#queue = Array.from({ length: times }, () => pattern).flat();
    this.#wait = 0;
  }

  advance(seconds: number): void {
    if (this.over) return;
    const { world } = this.level;
    // The game keeps the world's time, so the two slow down together on a slow machine.
    const passed = world.advance(seconds) * world.scene.dt;
    this.#spawn(passed);
    for (const tower of this.towers) this.#aim(tower, passed);
  }

  #footprint({ column, row }: Cell): Obstacle {
    const { tileSize } = this.level;
    return { shape: 'rect', x: column * tileSize, y: row * tileSize, width: tileSize, height: tileSize };
  }

  /** A creep on its way can be shut in while every gate stays open. */
  #refusalByCreeps(cell: Cell): string | undefined {
    const { world, tileSize } = this.level;
    const centre = this.centreOf(cell);
    for (const creep of this.creeps.keys()) {
      const gaps = [creep.x - centre.x, creep.y - centre.y].map((offset) =>
        Math.max(0, Math.abs(offset) - tileSize / 2),
      );
      if (Math.hypot(...gaps) < world.scene.species[creep.species].radius) return `A ${creep.species} is in the way.`;
      if (!this.route(creep.species, creep, cell)) return `That would shut a ${creep.species} in.`;
    }
    return undefined;
  }

  #spawn(seconds: number): void {
    this.#wait -= seconds;
    const kind = this.#wait <= 0 && this.#queue.shift();
    if (!kind) return;
    const { world, gates } = this.level;
    const { gap, toughness } = WAVES[this.wave - 1];
    const health = CREEPS[kind].health * toughness;
    const creep = world.add(kind, gates[this.#queue.length % gates.length]) as Agent<CreepKind>;
    this.creeps.set(creep, { health, fullHealth: health });
    this.#wait += gap;
  }

  #aim(tower: Tower, seconds: number): void {
    const { world } = this.level;
    const { range, reload, shot } = TOWERS[tower.kind];
    // Time left over from a frame goes to the next shot, so the rate of fire does not depend on the frame rate.
    tower.reloading = Math.max(0, tower.reloading) - seconds;
    // A creep has no `distanceLeft` until its first step.
    const left = (creep: Agent): number => creep.distanceLeft ?? Number.MAX_VALUE;
    const [target] = world.within(CREEP_KINDS, tower, { range }).sort((a, b) => left(a) - left(b));
    if (!target) return;
    tower.heading = turnToward(tower.heading, bearing(tower, target), TURRET_TURN_RATE * seconds);
    if (tower.reloading > 0) return;
    tower.reloading += reload;
    const { x, y, heading } = tower;
    this.shots.set(world.add(shot, { x, y, heading, targetAgent: target }), tower.kind);
  }

  #strike(shot: Agent, target: Agent<CreepKind>): void {
    const tower = this.shots.get(shot);
    if (!tower || shot.targetAgent !== target) return;
    const { damage, blast } = TOWERS[tower];
    this.#remove(shot);
    for (const agent of [target, ...this.level.world.within(CREEP_KINDS, target, { range: blast })]) {
      const creep = this.creeps.get(agent) as Creep;
      creep.health -= damage;
      if (creep.health > 0) continue;
      this.money += CREEPS[agent.species].bounty;
      this.#remove(agent);
    }
  }

  /** Takes a creep or a shot out of the game, and any shots that are flying at it. */
  #remove(agent: Agent): void {
    for (const shot of this.shots.keys()) if (shot.targetAgent === agent) this.#remove(shot);
    this.shots.delete(agent);
    this.creeps.delete(agent as Agent<CreepKind>);
    this.level.world.remove(agent);
  }
}

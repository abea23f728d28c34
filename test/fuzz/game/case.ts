// One game, played on several worlds at once. The first gets only the moves. The others run on more threads, are
// replaced by snapshots at awkward moments, and get calls that must leave no trace. All must tell the same story.

import assert from 'node:assert';
import type { World } from 'turnwise/world';
import { floats, unpack } from '../../snapshot/support.ts';
import { type Dice, diceOf } from '../dice.ts';
import { expectKept } from '../kept.ts';
import { refusalOf } from '../refusal.ts';
import { expectSameSnapshot } from '../same-snapshot.ts';
import { expectValid } from '../valid.ts';
import { expectArrivals } from './arrivals.ts';
import { BLUNDERS, MOVES } from './moves.ts';
import { Replica } from './replica.ts';
import { ASIDES, type Game, REDESIGNS, sceneFor } from './scene.ts';

interface Play extends Game {
  /** Of each world. */
  threads: number[];
  turns: number;
  /** In one turn. */
  mostSteps: number;
}

export const SKIRMISH: Play = {
  isSpatial: false,
  side: 20,
  blocks: 16,
  units: 24,
  threads: [1, 1],
  turns: 24,
  mostSteps: 16,
};
/** A species of 1,536 is split into three parts. */
export const BATTLE: Play = {
  isSpatial: false,
  side: 56,
  blocks: 14,
  units: 1600,
  threads: [1, 2, 3],
  turns: 6,
  mostSteps: 4,
};
export const SPATIAL_SKIRMISH: Play = { ...SKIRMISH, isSpatial: true };
export const SPATIAL_BATTLE: Play = { ...BATTLE, isSpatial: true };

const ROTA_STRIDE = 5;
/** The situations that pass so soon that a restore is more often made in them. */
const BRIEF = ['a wait for a route', 'a spent budget', 'a change of scene'];

/** What a snapshot was taken in the middle of. */
function situationsIn(bytes: Uint8Array, moves: string[]): string[] {
  const { header, columns } = unpack(bytes);
  const { budgets = [], edits = [], rules = [] } = header.routes ?? {};
  const anyHas = (name) => columns.some((species) => species[name] && floats(species[name]).some(Boolean));
  const situations = {
    'a wait for a route': rules.some(({ trips }) => trips.some(({ need }) => need)),
    'a spent budget': budgets.some(({ debt }) => debt > 0),
    'pending edits': edits.length > 0,
    'a push': anyHas('pushSteps'),
    'a drift': anyHas('driftX'),
    'a change of mode': moves.includes('setModes'),
    'a change of scene': moves.includes('setScene'),
  };
  return Object.keys(situations).filter((name) => situations[name]);
}

/** Gives the choices in turn, each seed from farther on, so that a few seeds in a row cover them all. */
function rotaOf(choices: string[], seed: number): () => string {
  let turn = seed * ROTA_STRIDE;
  return () => choices[turn++ % choices.length];
}

class Table {
  readonly replicas: Replica[];
  readonly #play: Play;
  readonly #dice: Dice;
  readonly #note: (outcome: string) => void;
  readonly #next: Record<'redesign' | 'blunder' | 'aside', () => string>;
  #scene;

  constructor(seed: number, play: Play, dice: Dice, note: (outcome: string) => void) {
    [this.#play, this.#dice, this.#note] = [play, dice, note];
    const redesigns = Object.keys(REDESIGNS).filter((name) => !(play.isSpatial && name.startsWith('tiles')));
    const [redesign, blunder, aside] = [redesigns, Object.keys(BLUNDERS), Object.keys(ASIDES)].map((each) =>
      rotaOf(each, seed),
    );
    this.#next = { redesign, blunder, aside };
    this.#scene = sceneFor(dice, play);
    this.replicas = play.threads.map((threads) => new Replica(this.#scene, threads));
  }

  get world(): World {
    return this.replicas[0].world;
  }

  /** As it was given, but with the tiles as they are now. */
  get scene() {
    const { tiles } = this.world.scene;
    return { ...this.#scene, ...(tiles && { tiles }) };
  }

  move(name: string): void {
    const seed = this.#dice.below(2 ** 31);
    for (const { world } of this.replicas) MOVES[name](world, diceOf(seed));
  }

  redesign(): void {
    const name = this.#next.redesign();
    const scene = REDESIGNS[name](this.scene, sceneFor(this.#dice, this.#play), this.#dice);
    const check = expectKept(this.world);
    for (const { world } of this.replicas) world.setScene(scene);
    this.#scene = scene;
    this.#note(`setScene: ${name}`);
    if (check() > 0) this.#note('setScene moved an agent');
  }

  /** Does to one of the other worlds what must make no difference. */
  disturb(replica: Replica, moves: string[]): void {
    const { pick, chance } = this.#dice;
    const [bytes, { scene }] = [this.world.snapshot(), this];
    expectSameSnapshot(replica.world, bytes, `after ${moves}`);
    if (chance(0.4)) {
      const name = this.#next.blunder();
      assert(
        refusalOf(() => BLUNDERS[name](replica.world, scene)),
        `It took ${name}.`,
      );
      expectSameSnapshot(replica.world, bytes, `after it refused ${name}`);
      this.#note(`refused ${name}`);
    }
    if (chance(0.25)) {
      const name = this.#next.aside();
      for (const each of [ASIDES[name](scene), scene]) replica.world.setScene(each);
      expectSameSnapshot(replica.world, bytes, `after setScene changed ${name} and back`);
      this.#note(`changed ${name} and back`);
    }
    const situations = situationsIn(bytes, moves);
    if (chance(situations.some((name) => BRIEF.includes(name)) ? 0.7 : 0.2)) {
      replica.restore(replica.world.snapshot(), chance(0.5) ? replica.world.threads : pick(...this.#play.threads));
      expectSameSnapshot(replica.world, bytes, 'after a restore');
      for (const situation of situations) this.#note(`restored during ${situation}`);
    }
  }

  step(): void {
    for (const replica of this.replicas)
      if (replica.step() > 0) this.#note(`a step shared by ${replica.world.threads} threads`);
    const [{ world, events }, ...others] = this.replicas;
    const hash = world.hash();
    for (const other of others) {
      assert.deepStrictEqual(other.events, events);
      assert.equal(other.world.hash(), hash, `The worlds have parted in step ${world.steps}.`);
    }
    for (const event of new Set(events.map(([name]) => name))) this.#note(`a step with ${event}`);
  }
}

export function gameCase(seed: number, note: (outcome: string) => void, play: Play): void {
  const dice = diceOf(seed);
  const { pick, chance, below } = dice;
  const table = new Table(seed, play, dice, note);
  const { replicas, scene: start } = table;
  try {
    for (let turn = 0; turn < play.turns; turn++) {
      const anyMove = () => (chance(0.25) ? 'setScene' : pick(...Object.keys(MOVES)));
      const moves = turn === 0 ? ['send', 'setModes'] : Array.from({ length: below(4) }, anyMove);
      for (const name of moves) {
        if (name === 'setScene') table.redesign();
        else table.move(name);
      }
      expectValid(table.world);
      for (const replica of replicas.slice(1)) table.disturb(replica, moves);
      for (let steps = moves.includes('send') ? 1 : pick(1, 1 + below(play.mostSteps)); steps > 0; steps--)
        table.step();
      expectValid(table.world);
    }
    for (const { world } of replicas) expectSameSnapshot(world, table.world.snapshot(), 'in the end');
    if (play === SKIRMISH) expectArrivals(table.world, { ...table.scene, tiles: start.tiles }, dice, note);
  } finally {
    for (const { world } of replicas) world.dispose();
  }
}

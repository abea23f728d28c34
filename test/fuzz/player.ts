// Makes one random call on a world, with good arguments or bad. Equal worlds and equal dice get equal calls.

import assert from 'node:assert';
import { flipCounter, groupCount, milling, nearestDistance, polarization, watch } from 'turnwise/lab';
import { type Agent, createWorld, type World } from 'turnwise/world';
import { Dice } from './dice.ts';
import { refusalOf } from './refusal.ts';
import { obstacleIn, pointIn, randomScene, speciesIn } from './scenes.ts';

/** How often an argument is spoilt. It is chosen for each call, so that many have one bad argument and some have all. */
const BAD_SHARES = [0, 0, 0.2, 0.6];
/** Handlers that add agents would otherwise breed without end. */
const MOST_AGENTS = 60;
const MOST_HANDLER_CALLS = 12;
const stranger = createWorld({ species: { a: { count: 1 } } }).get(0);

function expectNoNaN(value: unknown): void {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(expectNoNaN);
  else assert(!Number.isNaN(value), 'A result holds NaN.');
}

export class Player {
  readonly world: World;
  readonly #removed: Agent[] = [];
  readonly #letGo: (() => void)[] = [];
  readonly #objects: object[] = [];
  #dice: Dice;
  #badShare = 0;
  #handlerCalls = 0;

  constructor(world: World) {
    this.world = world;
  }

  /** Calls that change the world, unless they are refused. */
  readonly changes = {
    add: () => {
      const own = { heading: 7, intensity: this.#dice.pick(0, 3, -1, -1), speed: this.#length(), turnRate: 1 };
      const options = { ...this.#point(), ...this.#dice.some({ ...own, target: this.#point(), startSpeed: 5 }, 0.2) };
      if (this.#living().length < MOST_AGENTS) this.world.add(this.#species(), this.#arg(options));
    },
    remove: () => {
      const agent = this.#agent();
      this.world.remove(agent);
      this.#removed.push(agent);
    },
    write: () => {
      const values = {
        ...this.#point(),
        ...{ heading: this.#dice.between(-9, 9), intensity: this.#dice.pick(0, 1, -2), speed: this.#length() },
        ...{ turnRate: this.#dice.pick(0, 3, Infinity), target: this.#dice.pick(undefined, this.#point()), vx: 1 },
      };
      const field = this.#dice.from(Object.keys(values));
      const agent = this.#dice.from(this.#dice.chance(0.1) ? this.#removed : this.#living());
      if (agent) agent[field] = this.#arg(values[field]);
    },
    addObstacle: () => this.world.addObstacle(this.#arg(obstacleIn(this.#dice, this.world.scene))),
    removeObstacle: () => this.world.removeObstacle(this.#arg(this.#dice.from(this.world.obstacles))),
    setScene: () => this.world.setScene(this.#arg(this.#editedScene())),
    attach: () => this.#letGo.push(this.world.attach(this.#agent(), this.#arg({ x: 0, y: 0 }), this.#offset())),
    drive: () => {
      const object = { ...this.#point(), ...this.#dice.some({ rotation: 2 }) };
      this.#letGo.push(this.world.drive(this.#agent(), this.#arg(object), this.#offset()));
      this.#objects.push(object);
    },
    moveObject: () => Object.assign(this.#objects.at(-1) ?? {}, this.#dice.chance(0.7) ? this.#point() : { x: null }),
    listen: () => {
      const event = this.#dice.pick('touch', 'touch', 'arrived', 'stuck');
      const species = event === 'touch' ? [this.#species(), this.#species()] : [this.#species()];
      const on = this.world.on.bind(this.world) as (...rest: unknown[]) => () => void;
      this.#letGo.push(on(this.#arg(event), ...species, this.#arg(this.#handle.bind(this))));
    },
    letGo: () => this.#dice.from(this.#letGo)?.(),
  };

  /** Calls that can throw after they have done their work, if a handler does. */
  readonly steps = {
    step: () => this.world.step(),
    advance: () => this.world.advance(this.#arg(this.world.scene.dt * this.#dice.pick(0, 0.4, 1, 2.5, 50))),
  };

  /** Calls that never change the world. */
  readonly reads = {
    get: () => this.world.get(this.#arg(this.#dice.below(50))),
    agents: () => this.world.agents(this.#species()),
    pose: () => expectNoNaN(this.world.pose(this.#agent())),
    explain: () => expectNoNaN(this.world.explain(this.#agent())),
    query: () => {
      const species = this.#dice.pick(this.#species(), this.#arg(this.#names()));
      const from = this.#dice.pick(this.#agent(), this.#arg({ ...this.#point(), heading: 1 }));
      const options = this.#arg(this.#dice.some({ range: this.#length(), fov: 2 }));
      assert.equal(this.world.nearest(species, from, options), this.world.within(species, from, options)[0]);
    },
    watch: () => {
      const watcher = watch(this.world, this.#arg(this.#dice.some({ species: this.#species(), groupDistance: 9 })));
      watcher.update();
      expectNoNaN(watcher.read());
    },
    measure: () => {
      const { width, height, edges, dt } = this.world.scene;
      const columns = this.#arg(this.world.columns(this.#species()));
      const space = edges === 'wrap' ? { wrap: { width, height } } : {};
      const measures = [
        () => polarization(columns),
        () => milling(columns, this.#arg(space)),
        () => nearestDistance(columns, this.#arg(space)),
        () => groupCount(columns, this.#arg({ ...space, distance: this.#length() })),
        () => flipCounter(this.#arg({ dt })).update(columns),
      ];
      expectNoNaN(this.#dice.from(measures)());
    },
  };

  /** Returns the refusal, if there is one. */
  play(name: string, seed: number): Error | undefined {
    this.#dice = new Dice(seed);
    this.#badShare = this.#dice.from(BAD_SHARES);
    this.#handlerCalls = 0;
    return refusalOf(this.changes[name] ?? this.steps[name] ?? this.reads[name]);
  }

  /** Lets go of all that a snapshot does not hold: listeners, sprites, driving objects and removed agents. */
  reset(): void {
    for (const letGo of this.#letGo) letGo();
    for (const list of [this.#letGo, this.#removed, this.#objects]) list.length = 0;
  }

  #handle(...agents: Agent[]): void {
    assert(
      agents.every(({ alive }) => alive),
      'A handler was given a removed agent.',
    );
    if (this.#handlerCalls++ >= MOST_HANDLER_CALLS) return;
    if (this.#dice.chance(0.2)) this.world.remove(agents[0]);
    if (this.#dice.chance(0.01)) this.world.dispose();
    else this.#callFromHandler();
  }

  #callFromHandler(): void {
    const call = this.#dice.from([...Object.values(this.changes), ...Object.values(this.reads), this.steps.step]);
    const hash = this.world.hash();
    const refusal = refusalOf(call);
    if (!refusal) return;
    assert.equal(this.world.hash(), hash, `A refusal in a handler changed the world: ${refusal.message}`);
    if (this.#dice.chance(0.3)) throw refusal;
  }

  #editedScene() {
    const dice = this.#dice;
    const { scene } = this.world;
    const name = dice.from(this.#names()) ?? 'a';
    const withSpecies = (species) => ({ ...scene, species: { ...scene.species, [name]: species } });
    const fresh = speciesIn(dice, scene, name, this.#names());
    return dice.pick(
      () => scene,
      () => randomScene(dice),
      () => withSpecies(fresh),
      () => withSpecies({ ...scene.species[name], ...dice.some(fresh) }),
      () => withSpecies({ ...scene.species[name], count: dice.below(9), agents: dice.list(0, 2, () => this.#point()) }),
      () => ({ ...scene, obstacles: [...scene.obstacles.slice(dice.below(2)), obstacleIn(dice, scene)] }),
      () => ({ ...scene, ...dice.some({ width: scene.width / 2, edges: dice.pick('wrap', 'wall', 'open'), dt: 0.2 }) }),
      () => ({ ...scene, species: Object.fromEntries(Object.entries(scene.species).reverse().slice(dice.below(2))) }),
    )();
  }

  #arg(good: unknown) {
    return this.#dice.chance(this.#badShare) ? this.#dice.spoil(good) : good;
  }

  #names(): string[] {
    return Object.keys(this.world.scene.species);
  }

  #living(): Agent[] {
    return this.#names().flatMap((name) => this.world.agents(name));
  }

  #species(): string {
    return this.#arg(this.#dice.from(this.#names()));
  }

  #agent(): Agent {
    return this.#arg(this.#dice.from(this.#dice.chance(0.1) ? [...this.#removed, stranger] : this.#living()));
  }

  #point() {
    return pointIn(this.#dice, this.world.scene);
  }

  #length(): number {
    return this.world.scene.width * this.#dice.pick(0, 0.05, 0.3, 2);
  }

  #offset() {
    return this.#arg(this.#dice.some({ rotationOffset: 1 }));
  }
}

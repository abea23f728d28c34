// Makes one random call on a world, with good arguments or bad. Equal worlds and equal seeds get equal calls.

import assert from 'node:assert';
import fc from 'fast-check';
import { flipCounter, groupCount, milling, nearestDistance, polarization, watch } from 'turnwise/lab';
import { type Agent, createWorld, type Hit, type World } from 'turnwise/world';
import { chance, type Draw, drawFrom, either, itemOf, list, pick, record, some, spoilt } from './arbitraries.ts';
import { refusalOf } from './refusal.ts';
import {
  ANY_SCENE,
  ANY_SPATIAL_SCENE,
  DIRECTION,
  facingIn,
  lengthIn,
  MODE,
  obstacleIn,
  pointIn,
  speciesIn,
  TILE,
  TRAIT,
} from './scenes.ts';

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
  #draw: Draw;
  #badShare = 0;
  #handlerCalls = 0;

  constructor(world: World) {
    this.world = world;
  }

  /** Calls that change the world, unless they are refused. */
  readonly changes = {
    add: () => {
      const own = { ...this.#facing(), intensity: pick(0, 3, -1, -1), speed: this.#length(), turnRate: 1, mode: MODE };
      const more = { target: this.#point(), startSpeed: 5, traits: some({ alarm: TRAIT }, 0.5) };
      const options = record(this.#point(), some({ ...own, ...more }, 0.2));
      if (this.#living().length < MOST_AGENTS) this.world.add(this.#species(), this.#arg(options));
    },
    remove: () => {
      const agent = this.#agent();
      this.world.remove(agent);
      this.#removed.push(agent);
    },
    write: () => {
      const values = this.#draw(
        record(
          this.#point(),
          { ...this.#facing(), intensity: pick(0, 1, -2), speed: this.#length() },
          { turnRate: pick(0, 3, Infinity), target: pick(undefined, this.#point()), vx: 1 },
        ),
      );
      const field = this.#draw(itemOf(Object.keys(values)));
      const agent = this.#draw(either(0.1, itemOf(this.#removed), itemOf(this.#living())));
      if (agent) agent[field] = this.#arg(values[field]);
    },
    setTraits: () => {
      const agent = this.#draw(either(0.1, itemOf(this.#removed), itemOf(this.#living())));
      if (!agent) return;
      const name = this.#draw(itemOf([...Object.keys(agent.traits), 'alrm']));
      if (this.#draw(chance(0.5))) agent.traits[name] = this.#arg(TRAIT);
      else agent.traits = this.#arg(record({ [name]: TRAIT }, some({ alarm: TRAIT })));
    },
    setModes: () => {
      const mode = this.#arg(MODE);
      for (const agent of this.#living()) if (this.#draw(chance(0.5))) agent.mode = mode;
    },
    push: () => {
      const agent = this.#draw(either(0.1, itemOf(this.#removed), itemOf(this.#living())));
      const part = pick(
        this.#length(),
        this.#length().map((length) => -length),
        1e9,
      );
      agent?.push(
        this.#arg(record({ x: part, y: part }, this.#isSpatial ? { z: part } : {})),
        this.#arg(pick(undefined, 0, 0.04, 3)),
      );
    },
    send: () => {
      const agent = this.#draw(itemOf(this.#living()));
      if (agent) agent.targetAgent = this.#draw(chance(0.2)) ? undefined : this.#agent();
    },
    addObstacle: () => this.world.addObstacle(this.#arg(obstacleIn(this.world.scene))),
    removeObstacle: () => this.world.removeObstacle(this.#arg(itemOf(this.world.obstacles))),
    setTile: () => this.world.setTile(this.#arg(fc.nat(3)), this.#arg(fc.nat(3)), this.#arg(either(0.9, TILE, 1))),
    setScene: () => this.world.setScene(this.#arg(this.#editedScene())),
    attach: () => this.#letGo.push(this.world.attach(this.#agent(), this.#arg({ x: 0, y: 0 }), ...this.#options())),
    drive: () => {
      const object = this.#draw(
        record(this.#point(), some(this.#isSpatial ? { direction: DIRECTION } : { rotation: 2 })),
      );
      this.#letGo.push(this.world.drive(this.#agent(), this.#arg(object), ...this.#options()));
      this.#objects.push(object);
    },
    moveObject: () =>
      Object.assign(
        this.#objects.at(-1) ?? {},
        this.#draw(either(0.7, record(this.#point(), some(this.#facing())), { x: null })),
      ),
    listen: () => {
      const event = this.#draw(pick('touch', 'touch', 'hit', 'waypoint', 'arrived', 'stuck', 'step'));
      const species = Array.from({ length: { touch: 2, step: 0 }[event] ?? 1 }, () => this.#species());
      const on = this.world.on.bind(this.world) as (...rest: unknown[]) => () => void;
      this.#letGo.push(on(this.#arg(event), ...species, this.#arg(this.#handle.bind(this))));
    },
    letGo: () => this.#draw(itemOf(this.#letGo))?.(),
  };

  /** Calls that can throw after they have done their work, if a handler does. */
  readonly steps = {
    step: () => this.world.step(),
    advance: () => this.world.advance(this.#arg(this.world.scene.dt * this.#draw(pick(0, 0.4, 1, 2.5, 50)))),
  };

  /** Calls that never change the world. */
  readonly reads = {
    get: () => this.world.get(this.#arg(fc.nat(49))),
    agents: () => this.world.agents(this.#species()),
    pose: () => expectNoNaN(this.world.pose(this.#agent())),
    poses: () => {
      expectNoNaN(this.world.poses(this.#species()));
    },
    explain: () => expectNoNaN(this.world.explain(this.#agent())),
    query: () => {
      const species = this.#draw(fc.boolean()) ? this.#species() : this.#arg(this.#names());
      const from = this.#draw(fc.boolean()) ? this.#agent() : this.#arg(record(this.#point(), this.#facing()));
      const options = this.#arg(some({ range: this.#length(), fov: 2 }));
      assert.equal(this.world.nearest(species, from, options), this.world.within(species, from, options)[0]);
    },
    tile: () => this.world.tile(this.#arg(fc.nat(9)), this.#arg(fc.nat(9))),
    raycast: () => {
      const options = this.#arg(some({ species: this.#species(), radius: this.#length() }));
      expectNoNaN(this.world.raycast(this.#arg(this.#point()), this.#arg(this.#point()), options));
    },
    route: () => {
      const options = this.#arg(some({ with: list(obstacleIn(this.world.scene), 0, 2) }, 0.5));
      const question = [this.#species(), this.#arg(this.#point()), this.#arg(this.#point())] as const;
      const before = this.world.route(...question);
      expectNoNaN(this.world.route(...question, options));
      assert.deepEqual(this.world.route(...question), before, 'A question changed a route.');
    },
    watch: () => {
      const watcher = watch(this.world, this.#arg(some({ species: this.#species(), groupDistance: 9 })));
      watcher.update();
      expectNoNaN(watcher.read());
    },
    measure: () => {
      const { width, height, depth, edges, dt } = this.world.scene;
      const columns = this.#arg(this.world.columns(this.#species()));
      const space = edges === 'wrap' ? { wrap: { width, height, ...(depth && { depth }) } } : {};
      const measures = [
        () => polarization(columns),
        () => milling(columns, this.#arg(space)),
        () => nearestDistance(columns, this.#arg(space)),
        () => groupCount(columns, this.#arg(record(space, { distance: this.#length() }))),
        () => flipCounter(this.#arg({ dt })).update(columns),
      ];
      expectNoNaN(this.#draw(itemOf(measures))());
    },
  };

  /** Returns the refusal, if there is one. */
  play(name: string, seed: number): Error | undefined {
    this.#draw = drawFrom(seed);
    this.#badShare = this.#draw(itemOf(BAD_SHARES));
    this.#handlerCalls = 0;
    return refusalOf(this.changes[name] ?? this.steps[name] ?? this.reads[name]);
  }

  /** Lets go of all that a snapshot does not hold: listeners, sprites, driving objects and removed agents. */
  reset(): void {
    for (const letGo of this.#letGo) letGo();
    for (const list of [this.#letGo, this.#removed, this.#objects]) list.length = 0;
  }

  #handle(...told: (Agent | Hit)[]): void {
    const agents = told.filter((each): each is Agent => 'id' in each);
    expectNoNaN(told.filter((each) => 'normal' in each));
    assert(
      agents.every(({ alive }) => alive),
      'A handler was given a removed agent.',
    );
    if (this.#handlerCalls++ >= MOST_HANDLER_CALLS) return;
    if (agents.length > 0 && this.#draw(chance(0.2))) this.world.remove(agents[0]);
    if (this.#draw(chance(0.01))) this.world.dispose();
    else this.#callFromHandler();
  }

  #callFromHandler(): void {
    const call = this.#draw(itemOf([...Object.values(this.changes), ...Object.values(this.reads), this.steps.step]));
    const hash = this.world.hash();
    const refusal = refusalOf(call);
    if (!refusal) return;
    assert.equal(this.world.hash(), hash, `A refusal in a handler changed the world: ${refusal.message}`);
    if (this.#draw(chance(0.3))) throw refusal;
  }

  #editedScene() {
    const { scene } = this.world;
    const name = this.#draw(itemOf(this.#names())) ?? 'a';
    const withSpecies = (species) => ({ ...scene, species: { ...scene.species, [name]: species } });
    const changing = (fields) => withSpecies({ ...scene.species[name], ...fields });
    const fresh = speciesIn(scene, name, this.#names());
    return pick(
      scene,
      either(this.#isSpatial ? 0.1 : 0.9, ANY_SCENE, ANY_SPATIAL_SCENE),
      fresh.map(withSpecies),
      fresh.chain(some).map(changing),
      record({ count: fc.nat(8), agents: list(this.#point(), 0, 2) }).map(changing),
      fc
        .tuple(fc.nat(1), obstacleIn(scene))
        .map(([lost, added]) => ({ ...scene, obstacles: [...scene.obstacles.slice(lost), added] })),
      this.#isSpatial
        ? record(scene, some({ up: DIRECTION, depth: scene.depth / 3 }, 0.6))
        : { ...scene, tiles: scene.tiles && { ...scene.tiles, rows: scene.tiles.rows.toReversed() } },
      record(scene, some({ width: scene.width / 2, edges: pick('wrap', 'wall', 'open'), dt: 0.2 })),
      fc.nat(1).map((lost) => ({
        ...scene,
        species: Object.fromEntries(Object.entries(scene.species).reverse().slice(lost)),
      })),
    );
  }

  /** The value, or one drawn from the arbitrary, perhaps spoilt. */
  #arg(given: unknown) {
    const good = given instanceof fc.Arbitrary ? this.#draw(given) : given;
    return this.#draw(chance(this.#badShare)) ? this.#draw(spoilt(good)) : good;
  }

  #names(): string[] {
    return Object.keys(this.world.scene.species);
  }

  #living(): Agent[] {
    return this.#names().flatMap((name) => this.world.agents(name));
  }

  #species(): string {
    return this.#arg(itemOf(this.#names()));
  }

  #agent(): Agent {
    return this.#arg(either(0.1, itemOf([...this.#removed, stranger]), itemOf(this.#living())));
  }

  #point() {
    return pointIn(this.world.scene);
  }

  #length() {
    return lengthIn(this.world.scene, 0, 0.05, 0.3, 2);
  }

  get #isSpatial(): boolean {
    return 'depth' in this.world.scene;
  }

  #facing() {
    return facingIn(this.world.scene);
  }

  /** The last argument of `attach` and `drive`, which 3D refuses. */
  #options() {
    return this.#isSpatial && this.#draw(chance(0.9)) ? [] : [this.#arg(some({ rotationOffset: 1 }))];
  }
}

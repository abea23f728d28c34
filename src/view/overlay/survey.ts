// What `world.explain` gives, and what it leaves out, read from the kernel's lists with no object for each agent seen.

import { wrapAngle } from '../../math/trig.ts';
import type { Point } from '../../steer/index.ts';
import { type Handle, type Home, slotOf } from '../../world/api/agent.ts';
import type { AgentRegistry } from '../../world/api/registry.ts';
import { partsOf } from '../../world/api/world.ts';
import { checkIdle } from '../../world/checks.ts';
import type { Agent, World } from '../../world/index.ts';
import { NeighbourRecord } from '../../world/kernel/generated.ts';
import { NeighbourQuery } from '../../world/store/neighbour-query.ts';
import { coneOf } from '../../world/store/records.ts';
import { type Arrow, listRules, type Sight } from './rules.ts';

/** Why an agent will turn as it does in the coming step. */
export type Reasons = {
  /** One for each rule that holds no others. They add up to the goal. */
  arrows: Arrow[];
  /** The heading that it wants, before noise. */
  goal: number;
  /** The most that it can turn in one step, in radians. */
  limit: number;
  counts: {
    /** How many agents it sees or remembers. */
    seen: number;
    /** How many of those in range of a rule that senses them are outside the cone. */
    outside: number;
    /** How many are in the cone, but behind an obstacle. */
    blocked: number;
  };
};

export type Standing = 'seen' | 'remembered' | 'outside' | 'blocked';
export type Mark = Point & { standing: Standing; radius: number };
export type Survey = {
  reasons: Reasons;
  sights: Sight[];
  marks: Mark[];
  /** The share of a line from the agent that lies before the first obstacle. */
  cast(dx: number, dy: number): number;
};

/** Only the nearest are marked: more would hide the picture. */
const MOST_MARKS = 300;

type Candidate = { id: number; distance: number; standing: Standing };
/** `reach` is the range, or the distance at which a rule with `nearest` has had its fill. */
type Look = Sight & { reach: number; cone: number };

class Nearest {
  list: Candidate[] = [];
  #furthest = Infinity;

  wants(distance: number): boolean {
    return distance < this.#furthest;
  }

  add(candidate: Candidate): void {
    if (this.list.push(candidate) === 2 * MOST_MARKS) this.#furthest = this.trim()[MOST_MARKS - 1].distance;
  }

  trim(): Candidate[] {
    this.list = this.list.sort((a, b) => a.distance - b.distance).slice(0, MOST_MARKS);
    return this.list;
  }
}

// The layout of an item of the kernel's list, in words.
const ITEM_WORDS = NeighbourRecord.bytes >>> 2;
const [SPECIES, ROW, DX, DY, DISTANCE] = (['species', 'row', 'dx', 'dy', 'distance'] as const).map(
  (field) => NeighbourRecord.offsets[field] >>> 2,
);

/** Flags the sorted rows that any sight takes in, by species record, and finds the offsets of what is remembered. */
function queryRuleNeighbours(
  registry: AgentRegistry,
  home: Home,
  row: number,
  sights: Sight[],
): { looks: Look[]; flags: Map<number, Uint8Array>; remembered: Map<number, Point> } {
  const { heap } = home.engine;
  const flags = new Map<number, Uint8Array>();
  for (const name of new Set(sights.flatMap(({ of }) => of))) {
    const { record, table } = registry.home(name).population;
    flags.set(record, new Uint8Array(table.count));
  }
  const remembered = new Map<number, Point>();
  const looks = sights.map((sight) => {
    const count = heap.kernel.queryRuleNeighbours(sight.record, home.population.record, row);
    const { words, floats } = heap;
    let furthest = 0;
    for (let index = 0, at = home.engine.workspace.seen.address >>> 2; index < count; index++, at += ITEM_WORDS) {
      const otherRow = words[at + ROW] | 0;
      furthest = Math.max(furthest, floats[at + DISTANCE]);
      if (otherRow >= 0) {
        (flags.get(words[at + SPECIES]) as Uint8Array)[otherRow] = 1;
      } else {
        remembered.set(heap.kernel.neighbourId(index) >>> 0, { x: floats[at + DX], y: floats[at + DY] });
      }
    }
    return { ...sight, reach: count >= sight.nearest ? furthest : sight.range, cone: coneOf(sight.fov) };
  });
  return { looks, flags, remembered };
}

/** Why one that is not seen is not. `ahead` is how far it lies along the heading. Undefined if no rule reaches it. */
function whyUnseen(looks: Look[], distance: number, ahead: number): 'outside' | 'blocked' | undefined {
  let why: 'outside' | undefined;
  for (const { minRange, reach, cone, occlusion } of looks) {
    if (distance < minRange || distance >= reach) continue;
    if (ahead < cone * distance) why = 'outside';
    else if (occlusion) return 'blocked';
  }
  return why;
}

/** `agent` must be alive. */
export function survey(world: World, agent: Agent): Survey {
  const { registry, engine } = partsOf(world);
  checkIdle(engine, 'draw an overlay');
  const home = registry.homeOf(agent) as Home;
  const { population } = home;
  const { kernel } = engine.heap;
  const { x, y, heading, id: ownId } = agent;
  engine.sort();
  const row = kernel.sortedRow(population.record, population.table.rowOf(slotOf(agent as Handle)));
  const angle = engine.preview(population, row, () => kernel.explainRow(population.record, row));
  const { arrows, sights } = listRules(population, ({ record }) => ({
    x: kernel.pullX(record, row),
    y: kernel.pullY(record, row),
  }));
  const { looks, flags, remembered } = queryRuleNeighbours(registry, home, row, sights);

  const counts = { seen: 0, outside: 0, blocked: 0 };
  const nearest = new Nearest();
  const [hx, hy] = [Math.cos(heading), Math.sin(heading)];
  for (const other of registry.homes) {
    const seen = flags.get(other.population.record);
    if (!seen) continue;
    const own = looks.filter(({ of }) => of.includes(other.population.name));
    const query = new NeighbourQuery(other);
    const count = query.search(x, y, Math.max(...own.map(({ range }) => range)));
    const { words, floats } = engine.heap;
    for (let index = 0, at = engine.workspace.seen.address >>> 2; index < count; index++, at += ITEM_WORDS) {
      const distance = floats[at + DISTANCE];
      const standing = seen[words[at + ROW]]
        ? 'seen'
        : whyUnseen(own, distance, floats[at + DX] * hx + floats[at + DY] * hy);
      if (!standing || (distance === 0 && query.id(index) === ownId)) continue;
      counts[standing]++;
      if (standing === 'seen' && remembered.size > 0) remembered.delete(query.id(index));
      if (nearest.wants(distance)) nearest.add({ id: query.id(index), distance, standing });
    }
  }

  const marks: Mark[] = nearest.trim().map(({ id, standing }) => {
    const other = world.get(id) as Agent;
    return { ...world.pose(other), standing, radius: world.scene.species[other.species].radius };
  });
  for (const offset of remembered.values()) {
    marks.push({ x: x + offset.x, y: y + offset.y, standing: 'remembered', radius: 0 });
  }
  counts.seen += remembered.size;
  // The f32 nearest π is a little above it, and would wrap to the negative side.
  const goal = wrapAngle(heading + Math.min(angle, Math.PI));
  return {
    reasons: { arrows, goal, limit: agent.turnRate * world.scene.dt, counts },
    sights,
    marks,
    cast: (dx, dy) => kernel.castDisc(x, y, dx, dy, 0),
  };
}

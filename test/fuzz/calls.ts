// A random sequence of calls on a random scene. A twin of the world gets only the calls that should change it,
// so a refusal or a reading that leaves any trace, even one that the hash does not show yet, parts the two.
// Now and then the twin is replaced by one restored from a snapshot, which must keep up just the same.

import assert from 'node:assert';
import type { World } from 'turnwise/world';
import { chance, drawFrom, either, itemOf, list, pick, SEED } from './arbitraries.ts';
import { expectKept } from './kept.ts';
import { Player } from './player.ts';
import { refusalOf } from './refusal.ts';
import { expectSameSnapshot } from './same-snapshot.ts';
import { ANY_SCENE, entryFor, RULES } from './scenes.ts';
import { expectValid } from './valid.ts';

const CALLS = 30;
/** How often the twin is restored before a call: as a rule, and right after a change of scene. */
const SNAPSHOT_SHARE = 0.04;
const SNAPSHOT_SHARE_AFTER_SCENE = 0.5;
const SAME_SCENE_SHARE = 0.03;
const OPTIONS = { rules: RULES };

function isDisposed(world: World): boolean {
  return refusalOf(() => world.steps) !== undefined;
}

function summaryOf(world: World) {
  return {
    hash: world.hash(),
    steps: world.steps,
    obstacles: world.obstacles.length,
    distancesLeft: Object.keys(world.scene.species).map((name) => world.agents(name).map((each) => each.distanceLeft)),
    tiles: world.scene.tiles?.rows.join(),
  };
}

class Twins {
  readonly player: Player;
  twin: Player;
  #summary: ReturnType<typeof summaryOf>;

  constructor(scene) {
    const { createWorld } = entryFor(scene);
    this.player = new Player(createWorld(scene, OPTIONS));
    this.twin = new Player(createWorld(scene, OPTIONS));
    this.#summary = summaryOf(this.player.world);
    expectValid(this.player.world);
  }

  play(name: string, seed: number): Error | undefined {
    const { player, twin } = this;
    const { world } = player;
    const [before, scene] = [this.#summary, world.scene];
    const checkKept = name === 'setScene' && expectKept(world);
    const refusal = player.play(name, seed);
    if (checkKept && !refusal) checkKept();
    const isForBoth = name in player.steps || (name in player.changes && !refusal);
    if (isForBoth) assert.equal(twin.play(name, seed)?.message, refusal?.message);
    if (isDisposed(world)) return refusal;

    const after = summaryOf(world);
    if (name in player.reads || (refusal && after.steps === before.steps)) {
      assert.deepEqual(after, before, `${name} changed the world. ${refusal?.message ?? ''}`);
      assert.equal(world.scene, scene);
    }
    if (refusal && !isForBoth) expectSameSnapshot(world, twin.world.snapshot(), `after a refusal: ${refusal.message}`);
    if (isForBoth) assert.deepEqual(summaryOf(twin.world), after, `The twins have parted at ${name}.`);
    if (after.hash !== before.hash || after.obstacles !== before.obstacles || after.tiles !== before.tiles)
      expectValid(world);
    this.#summary = after;
    return refusal;
  }

  setSameScene(): void {
    const { world } = this.player;
    world.setScene(world.scene);
    expectSameSnapshot(world, this.twin.world.snapshot(), 'after the same scene was set');
  }

  restoreTwin(): void {
    this.player.reset();
    this.twin.world.dispose();
    const { restoreWorld } = entryFor(this.player.world.scene);
    this.twin = new Player(restoreWorld(this.player.world.snapshot(), OPTIONS));
    this.#summary = summaryOf(this.player.world);
    assert.deepEqual(summaryOf(this.twin.world), this.#summary, 'A restored world differs.');
  }
}

/** `note` is told each call's name, and whether it was refused. */
export function callsCase(seed: number, note: (outcome: string) => void, scenes = ANY_SCENE): void {
  const draw = drawFrom(seed);
  let twins: Twins;
  refusalOf(() => {
    twins = new Twins(draw(scenes));
  });
  note(twins ? 'create done' : 'create refused');
  if (!twins) return;

  const { player } = twins;
  const [changes, steps, reads] = [player.changes, player.steps, player.reads].map((calls) =>
    itemOf(Object.keys(calls)),
  );
  let last = '';
  for (let call = 0; call < CALLS && !isDisposed(player.world); call++) {
    if (draw(chance(SAME_SCENE_SHARE))) {
      twins.setSameScene();
      note('same scene done');
    }
    if (draw(chance(last === 'setScene done' ? SNAPSHOT_SHARE_AFTER_SCENE : SNAPSHOT_SHARE))) {
      twins.restoreTwin();
      note('restore done');
    }
    const name = draw(pick(changes, changes, changes, steps, steps, reads));
    last = `${name} ${twins.play(name, draw(SEED)) ? 'refused' : 'done'}`;
    note(last);
  }
  // Snapshots also hold what the hash leaves out, such as the order of the rows and the time left over.
  if (!isDisposed(player.world)) expectSameSnapshot(twins.twin.world, player.world.snapshot(), 'in the end');

  for (const { world } of [player, twins.twin]) world.dispose();
  for (const name of draw(list(either(0.6, changes, reads), 3))) player.play(name, draw(SEED));
  assert.match(player.play('step', 0).message, /disposed/);
}

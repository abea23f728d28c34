import type { JSX } from 'preact';
import { deg, offset, type Point, seek, type Wrap } from 'turnwise';
import type { Agent, Scene } from 'turnwise/world';
import data from '../../scenes/seeker.json' with { type: 'json' };
import type { Pen } from '../draw/pen.ts';
import { palette } from '../draw/theme.ts';
import { Wake } from '../draw/wake.ts';
import { distanceIn, wrapOf } from '../draw/wrap.ts';
import { useStage } from '../ui/hooks.ts';
import type { Page, Running } from './page.ts';
import { placeIn, withSpecies } from './parts/scene-edit.ts';
import { SliderRow, ToggleRow } from './parts/settings.tsx';

const [{ reach: REACH }] = data.species.ship.steer;
/** The slowest ship's share of the scene's speed. Ships of one speed would soon fly as one. */
const SLOWEST = 0.55;
/** Only this many ships leave a trail. */
const MOST_WAKES = 40;

/** `chase` always escapes orbits and has no dead zone, so for anything else this page steers with `seek` itself. */
const helm = { deadZone: 0, escape: true };
/** Degrees. */
const MOST_DEAD_ZONE = 45;
const steersByHand = (): boolean => helm.deadZone > 0 || !helm.escape;

/** The way from a ship to the target. Across an edge it is drawn from both ends, and the canvas cuts each short. */
function drawRoute(pen: Pen, ship: Point, target: Point, wrap: Wrap | undefined): void {
  const ink = { stroke: palette().faint, dash: [2, 5], alpha: 0.55 };
  const way = offset(ship, target, wrap);
  const end = { x: ship.x + way.x, y: ship.y + way.y };
  pen.line([ship, end], ink);
  if (Math.hypot(end.x - target.x, end.y - target.y) > REACH) {
    pen.line([target, { x: target.x - way.x, y: target.y - way.y }], ink);
  }
}

function Controls(): JSX.Element {
  const stage = useStage();
  const { edges, species } = stage.world.scene;
  const rate = species.ship.turnRate / deg(1);
  const withRate = (degrees: number): Scene => withSpecies(stage.scene, 'ship', () => ({ turnRate: `${degrees}deg` }));
  const withWrap = (wraps: boolean): Scene => ({ ...stage.scene, edges: wraps ? 'wrap' : 'wall' });
  /** The helm is no part of the scene, which is only applied again so that `adapt` sees the change. */
  function withHelm(change: Partial<typeof helm>): Scene {
    Object.assign(helm, change);
    return stage.scene;
  }
  const withDeadZone = (deadZone: number): Scene => withHelm({ deadZone });
  return (
    <>
      <SliderRow label="Turn rate" min={30} max={720} step={5} unit="°/s" value={rate} change={withRate} />
      <SliderRow
        label="Dead zone"
        min={0}
        max={MOST_DEAD_ZONE}
        step={1}
        unit="°"
        value={helm.deadZone}
        change={withDeadZone}
      />
      <ToggleRow label="Wraparound" value={edges === 'wrap'} change={withWrap} />
      <ToggleRow label="Orbit escape" value={helm.escape} change={(escapes) => withHelm({ escape: escapes })} />
    </>
  );
}

export const seekerPage: Page = {
  title: 'Chase, with a turn limit',
  about: 'Ships chase your pointer, turning no faster than they can, and take the short way across the edges.',
  hints: {
    Point: 'Move the target',
    Try: 'Turn orbit escape off and point inside a ship’s turn. It circles for ever, and its trail goes amber.',
  },
  cast: ['ship', 'target'],
  drawnByHand: ['ship'],
  settings: {
    read(query): void {
      helm.deadZone = Math.min(Math.max(Number(query.get('deadZone')) || 0, 0), MOST_DEAD_ZONE);
      helm.escape = query.get('escape') !== 'off';
    },
    write: () => ({
      ...(helm.deadZone > 0 && { deadZone: String(helm.deadZone) }),
      ...(!helm.escape && { escape: 'off' }),
    }),
  },
  adapt: (scene) => (steersByHand() ? withSpecies(scene, 'ship', () => ({ steer: [] })) : scene),
  look: () => ({
    renderer: 'canvas2d',
    species: { ship: { color: palette().sky, size: 15 }, target: { shape: 'none' } },
  }),
  start(stage, signal): Running {
    let wakes = new Map<Agent, Wake>();
    let pointer: Point | undefined;
    const ships = (): Agent[] => stage.world.agents('ship');
    const target = (): Agent | undefined => stage.world.agents('target')[0];

    const wrap = (): Wrap | undefined => wrapOf(stage.world.scene);

    function fitOut(): void {
      const { speed, minSpeed } = stage.world.scene.species.ship;
      const fleet = ships();
      fleet.forEach((ship, index) => {
        ship.speed = Math.max(minSpeed, speed * (1 - ((1 - SLOWEST) * index) / Math.max(1, fleet.length - 1)));
      });
      wakes = new Map(fleet.slice(0, MOST_WAKES).map((ship) => [ship, wakes.get(ship) ?? new Wake()]));
    }
    stage.on('scene', () => signal.aborted || fitOut(), signal);

    function steer(ship: Agent, prey: Agent): void {
      ship.heading = seek(ship, prey, {
        turnRate: ship.turnRate,
        dt: stage.world.scene.dt,
        deadZone: deg(helm.deadZone),
        wrap: wrap(),
        ...(helm.escape && { speed: ship.speed, reach: REACH, targetVelocity: { x: prey.vx, y: prey.vy } }),
      });
    }

    return {
      Controls,
      enter(): void {
        pointer = undefined;
        fitOut();
      },
      hover(at): void {
        pointer = at ?? pointer;
      },
      press({ at }) {
        const before = pointer;
        pointer = at;
        return { cancel: () => (pointer = before) };
      },
      beforeFrame(): void {
        const prey = target();
        // The target drifts by itself until a pointer takes it over.
        if (pointer && prey) Object.assign(prey, placeIn(stage.world.scene, pointer), { speed: 0 });
      },
      afterStep(): void {
        const prey = target();
        if (!prey) return;
        for (const [ship, wake] of wakes) wake.record(ship, distanceIn(stage.world.scene, ship, prey) <= REACH);
        if (steersByHand()) for (const ship of ships()) steer(ship, prey);
      },
      annotate(pen): void {
        const { world } = stage;
        const prey = target();
        if (!prey) return;
        const aim = world.pose(prey);
        for (const [ship, wake] of wakes) {
          if (!ship.alive) continue;
          drawRoute(pen, world.pose(ship), aim, wrap());
          wake.draw(pen, world.pose(ship), world.scene);
        }
        pen.circle(aim, REACH, { stroke: palette().ink, width: 1.5 });
        pen.circle(aim, REACH / 4, { fill: palette().ink });
      },
      readouts: () => ({
        Ships: String(stage.world.columns('ship').count),
        Hits: String([...wakes.values()].reduce((sum, wake) => sum + wake.hits, 0)),
        Orbiting: String([...wakes.values()].filter((wake) => wake.orbiting).length),
      }),
    };
  },
};

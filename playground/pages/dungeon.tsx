import type { JSX } from 'preact';
import type { Point } from 'turnwise';
import type { Agent, Scene } from 'turnwise/world';
import data from '../../scenes/dungeon.json' with { type: 'json' };
import { drawBody } from '../draw/body.ts';
import { Bursts } from '../draw/bursts.ts';
import { palette } from '../draw/theme.ts';
import { onKey } from '../input/keys.ts';
import type { Drag, Press } from '../input/pointers.ts';
import { type Brush, brushesOf, painted } from '../tiles/brushes.ts';
import { BrushPicker } from '../tiles/picker.tsx';
import { cellUnder, drawCell, Stroke } from '../tiles/stroke.ts';
import { Button } from '../ui/controls.tsx';
import { useOn, useRefresh } from '../ui/hooks.ts';
import type { Page, Running } from './page.ts';
import { placeIn } from './parts/scene-edit.ts';

/** World units. */
const GOAL_RADIUS = 7;
const BODY_RADIUS = data.species.hero.radius;

export const dungeonPage: Page = {
  title: 'A dungeon to paint',
  about: 'Orcs hunt the hero through a map of tiles. Mud slows them, only ducks swim, and only the hero opens doors.',
  hints: {
    Click: 'Send the hero there',
    Drag: 'Paint the chosen tile',
    '1 to 9': 'Choose the hero or a tile',
    Try: 'Hide behind a door. The orcs get as near as they can and go amber. Then give them a way in.',
  },
  cast: ['hero', 'orc'],
  drawnByHand: ['hero', 'orc'],
  look: () => ({
    renderer: 'canvas2d',
    species: { hero: { shape: 'none' }, orc: { shape: 'none' }, duck: { color: palette().ink } },
  }),
  start(stage, signal): Running {
    const bursts = new Bursts(stage, signal);
    /** The name of the brush in hand. With none, a press sends the hero. */
    let chosen: string | undefined;
    let pointer: Point | undefined;
    const brush = (): Brush | undefined => brushesOf(stage.scene).find(({ name }) => name === chosen);

    function choose(name: string | undefined): void {
      chosen = name;
      stage.tool = 'play';
      stage.emit('tool');
    }

    function send(at: Point): void {
      for (const hero of stage.world.agents('hero')) hero.target = placeIn(stage.world.scene, at);
    }

    function lead({ at }: Press): Drag {
      const targets = stage.world.agents('hero').map((hero) => [hero, hero.target] as const);
      return {
        move: (to) => stage.attempt(() => send(to)),
        end(to = at): void {
          stage.attempt(() => send(to));
          bursts.add(to, GOAL_RADIUS * 5, palette().ink);
        },
        cancel(): void {
          for (const [hero, target] of targets) if (hero.alive) hero.target = target;
        },
      };
    }

    function paint(press: Press, held: Brush): Drag {
      const stroke = new Stroke(stage.world.scene, press.at);
      const reach = (to = press.at): void => {
        if (stroke.extend(to)) stage.attempt(() => stage.apply(painted(stage.scene, stroke.cells, held), press));
      };
      return { move: reach, end: reach, cancel: () => stage.retract(press) };
    }

    function resetMap(): void {
      stage.apply({ ...stage.scene, tiles: (data as Scene).tiles });
      stage.reset();
    }

    function Controls(): JSX.Element {
      useOn('tool', useRefresh());
      return (
        <>
          <BrushPicker label="What a press does" scene={stage.scene} chosen={chosen} onPick={choose}>
            <Button class="row" aria-pressed={!brush()} onClick={() => choose(undefined)}>
              <span class="swatch hero" />
              <span>Hero</span>
            </Button>
          </BrushPicker>
          <Button onClick={() => stage.attempt(resetMap)}>Reset the map</Button>
        </>
      );
    }

    function pressKey(key: string): boolean {
      const names = [undefined, ...brushesOf(stage.scene).map(({ name }) => name)];
      if (!/^[1-9]$/.test(key) || Number(key) > names.length || stage.tool !== 'play') return false;
      choose(names[Number(key) - 1]);
      return true;
    }
    onKey('page', pressKey, signal);

    const tally = (state: Agent['journey']): string =>
      String(stage.world.agents('orc').filter(({ journey }) => journey === state).length);
    return {
      Controls,
      hover: (at) => (pointer = at),
      press(press): Drag | undefined {
        if (press.down.button !== 0) return undefined;
        const held = brush();
        return held ? paint(press, held) : lead(press);
      },
      annotate(pen): void {
        const { world } = stage;
        const colors = palette();
        const radiusOf = (species: string): number => world.scene.species[species].radius || BODY_RADIUS;
        for (const orc of world.agents('orc'))
          drawBody(pen, world.pose(orc), radiusOf('orc'), orc.journey === 'stuck' ? colors.amber : colors.rose);
        for (const hero of world.agents('hero')) {
          if (hero.target && hero.journey !== 'arrived')
            pen.circle(hero.target, GOAL_RADIUS, { stroke: colors.green, width: 2 });
          drawBody(pen, world.pose(hero), radiusOf('hero'), colors.green);
        }
        const cell = pointer && chosen !== undefined && cellUnder(world.scene, pointer);
        if (cell) drawCell(pen, world.scene, cell, { stroke: colors.ink, width: 2 });
      },
      readouts: () => ({ Hunting: tally('moving'), 'At the hero': tally('arrived'), 'Shut out': tally('stuck') }),
    };
  },
};

// The tool that paints tiles, by pointer and by keyboard.
import type { Point } from 'turnwise';
import type { Scene } from 'turnwise/world';
import type { Drag, Press } from '../../input/pointers.ts';
import { type Cell, painted } from '../../tiles/brushes.ts';
import { cellUnder, Stroke } from '../../tiles/stroke.ts';
import { sizeOf } from '../changes.ts';
import { BOARD, type Board } from './board.ts';

/** Tiles along the longer side of a new map. */
const NEW_TILES = 40;

/** An open map that covers as much of the world as whole tiles can. */
export function withNewMap(scene: Scene): Scene {
  const { width, height } = sizeOf(scene);
  const size = Math.min(Math.max(width, height) / NEW_TILES, width, height);
  const [columns, rows] = [width, height].map((side) => Math.floor(Math.fround(side / size)));
  const legend = { '~': { layer: 'water', opaque: false }, m: { layer: 'mud', speed: 0.5 } };
  return { ...scene, width, height, tiles: { size, rows: Array(rows).fill('.'.repeat(columns)), legend } };
}

/** The world keeps the size that the map gave it. */
export function withoutMap(scene: Scene): Scene {
  const { tiles: _, ...rest } = scene;
  return { ...rest, ...sizeOf(scene) };
}

function paint({ edits, brush }: Board, cells: readonly Cell[], gesture: object): void {
  if (brush) edits.drag(BOARD, (scene) => painted(scene, cells, brush), gesture);
}

export function paintByDrag(board: Board, press: Press): Drag {
  const stroke = new Stroke(board.stage.world.scene, press.at);
  const reach = (to = press.at): void => {
    if (stroke.extend(to)) paint(board, stroke.cells, press);
  };
  board.stroke = stroke;
  return {
    move: reach,
    end(to): void {
      reach(to);
      board.stroke = undefined;
      board.edits.flush();
    },
    cancel(): void {
      board.stroke = undefined;
      board.edits.abandon(press);
    },
  };
}

/** Paints the tile at a point, as one more of a run of keys. */
export function paintAt(board: Board, point: Point): void {
  const cell = cellUnder(board.stage.world.scene, point);
  if (!cell) return;
  paint(board, [cell], board.keyRun);
  board.edits.flush();
  board.status = `${board.brush?.name} at column ${cell.column}, row ${cell.row}`;
}

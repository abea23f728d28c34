// The kernel's entry points. core/layout.ts describes the memory that they work on, and step.ts lists a step's phases.
// It is compiled twice, with SPATIAL false and true. core/space.ts says how one source serves both; planar/ and avoid/
// are for the plane alone, and spatial/ for space.

import { preparePackings } from './core/packing';

export { attach, recordsStart, scratchBytes } from './core/context';
export { mostGridCells, mostGridRows } from './core/grid';
export { stashBytes } from './core/routine';
export { skinAt } from './core/skin';
export { fitGrid, indexRows, refineGrid, sortedRow } from './core/sort';
export { castBody, foundNormalX, foundNormalY, foundNormalZ, foundWall, isPathClear } from './core/walls';
export { bodyBytes } from './motion/body';
export { poseRows } from './motion/poses';
export { scatter } from './motion/scatter';
export { measureStrides } from './motion/sweep/movers';
export { endSweep, listMovers, nextImpact, startSweep } from './motion/sweep/sweep';
export { candidateBytes } from './sense/candidates';
export { idTableBytes } from './sense/ids';
export { neighbourBytes } from './sense/neighbours';
export { queryNearest, queryRadius } from './sense/point';
export { itemBytes } from './sense/sightings';
export { treeBytes } from './sense/tree';
export {
  avoidedCount,
  avoidedId,
  describeListed,
  explainRow,
  goalPart,
  neighbourId,
  pullX,
  pullY,
  pullZ,
  queryRuleNeighbours,
  querySortedNeighbours,
} from './steer/explain';
export { runTask } from './tasks';

preparePackings();

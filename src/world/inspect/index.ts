// What the view and the lab may know of a world beyond its public face. The playground gets it through them.
// Nothing here changes a world, and no result holds an address or a part of the engine.

export { neighbourRangeIn } from '../../plan/index.ts';
export { type AgentReport, inspectAgent } from './agent.ts';
export { type AnyWorld, meanSpeedOf, motionOf } from './motion.ts';
export { neighbourRange } from './neighbour-range.ts';
export type { Standing } from './neighbours.ts';
export { type TileReport, tilesOf } from './tiles.ts';

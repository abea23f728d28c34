import type { ViewOptions } from 'turnwise/view';
import type { ResolvedScene } from 'turnwise/world';
import { palette } from '../draw/theme.ts';
import { hasHandItems, ITEM } from '../pages/parts/item-scene.ts';

/** A lone species of at least this many movers is coloured by heading, which shows its order at a glance. */
const LEAST_FOR_HEADING = 50;

/** The theme's colours for any scene, under whatever a page has chosen for itself. */
export function lookOf(scene: ResolvedScene, special: ViewOptions = {}): ViewOptions {
  const { species } = scene;
  const { ground, sky, amber, violet, teal, green, rose, faint } = palette();
  const colors = [sky, amber, violet, teal, rose, green, faint];
  const kinds = Object.entries(species).filter(([name]) => name !== ITEM);
  const movers = kinds.filter(([, { speed }]) => speed > 0);
  const styles = kinds.map(([name, { speed, count }], index) => {
    const byHeading = speed > 0 && movers.length === 1 && count >= LEAST_FOR_HEADING;
    return [name, { color: byHeading ? 'heading' : colors[index % colors.length] }];
  });
  const chosen = Object.entries(special.species ?? {}).filter(([name]) =>
    name === ITEM ? hasHandItems(scene) : Object.hasOwn(species, name),
  );
  return { background: ground, ...special, species: Object.fromEntries([...styles, ...chosen]) };
}

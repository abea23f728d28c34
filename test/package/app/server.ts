// A server's project has no DOM types.
import { attract, createWorld, custom, first, flock, goTo, keep } from 'turnwise/world';

export * as steer from 'turnwise';
export * as lab from 'turnwise/lab';
export * as worlds from 'turnwise/world';

// With declarations on, the types of these must have names that the package exports.
export const fish = { steer: [flock(), first([attract('food'), keep()]), goTo(), custom('my:hide')] };
export const { species } = createWorld({}).scene;
export const rules = species.fish.steer;

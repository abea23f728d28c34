// Makes a write to an agent throw, where it would otherwise have no effect.

/** Those of both dimensions for which an agent has no value of its own. */
export const SPECIES_SETTINGS = [
  'motion',
  'drag',
  'startSpeed',
  'minSpeed',
  'acceleration',
  'turnAcceleration',
  'ease',
  'drift',
  'noise',
  'range',
  'fov',
  'occlusion',
  'memory',
  'fade',
  'radius',
  'solid',
  'mass',
  'level',
  'passes',
  'onWall',
  'steer',
];

/** Outside strict mode, a write to a field that has only a getter would be lost without a word. */
export const READ_ONLY = 'it is read-only';
/** A write to one of these would only add a field that nothing reads. */
export const OF_SPECIES = 'it is a setting of its species, in the scene';

/** For a handle's class, which lists what is `writable`. Each field keeps its getter, if it has one. */
export function refuseWrites(prototype: object, fields: readonly string[], reason: string): void {
  for (const field of fields) {
    Object.defineProperty(prototype, field, {
      set(this: object): never {
        const { writable } = this.constructor as unknown as { writable: readonly string[] };
        throw new Error(`Cannot set ${field}: ${reason}. Writable: ${writable.join(', ')}.`);
      },
    });
  }
}

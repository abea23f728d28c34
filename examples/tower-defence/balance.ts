// The numbers of the game. Lengths are the map's pixels, and times are seconds.

export const START = { money: 120, lives: 20 };
/** The share of its cost that a sold tower returns. */
export const REFUND = 0.75;

/** `bounty` is paid for a kill, and `harm` is the lives lost if it gets out. */
export const CREEPS = {
  beetle: { health: 30, bounty: 5, harm: 1 },
  newt: { health: 20, bounty: 4, harm: 1 },
  tortoise: { health: 180, bounty: 20, harm: 3 },
};
export type CreepKind = keyof typeof CREEPS;
export const CREEP_KINDS = Object.keys(CREEPS) as CreepKind[];

/** A shot harms its target, and every creep within `blast` of that. */
export const TOWERS = {
  gun: { cost: 20, range: 130, reload: 0.5, shot: 'bullet', damage: 7, blast: 0 },
  launcher: { cost: 60, range: 210, reload: 1.8, shot: 'rocket', damage: 30, blast: 60 },
} as const;
export type TowerKind = keyof typeof TOWERS;

/** A wave sends its `pattern` so many `times`, one creep every `gap`. `toughness` multiplies their health. */
export const WAVES: { pattern: CreepKind[]; times: number; gap: number; toughness: number }[] = [
  { pattern: ['beetle'], times: 8, gap: 1.1, toughness: 1 },
  { pattern: ['newt'], times: 12, gap: 0.8, toughness: 1 },
  { pattern: ['tortoise', 'beetle', 'beetle', 'beetle', 'beetle'], times: 2, gap: 0.9, toughness: 1 },
  { pattern: ['beetle', 'beetle', 'newt'], times: 8, gap: 0.45, toughness: 1.4 },
  { pattern: ['newt'], times: 24, gap: 0.3, toughness: 1.7 },
  { pattern: ['tortoise', 'beetle', 'beetle'], times: 6, gap: 0.7, toughness: 2 },
  { pattern: ['beetle', 'newt', 'beetle'], times: 12, gap: 0.3, toughness: 3 },
  { pattern: ['tortoise', 'beetle', 'newt', 'beetle', 'newt'], times: 8, gap: 0.45, toughness: 3.6 },
];

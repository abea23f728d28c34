export const PARTS = ['routes', 'arrivals', 'recast', 'edits', 'horde', 'pairs'] as const;

export type Part = (typeof PARTS)[number];

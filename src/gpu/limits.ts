// docs/gpu.md states these, and a test holds the two together.

/** The most agents in one world. A device's buffers may hold fewer. */
export const MAX_GPU_AGENTS = 50_000_000;
/** The most rules in one species, nested ones included. A driver takes seconds to compile as many. */
export const MAX_GPU_RULES = 64;
/** The most that `nearest` can be: each thread keeps its list. */
export const MAX_GPU_NEAREST = 64;
/** The most numbers that one species' shader reads: as many as any device's uniform buffer holds. */
export const MAX_GPU_NUMBERS = 4096;
/** The most steps in one call, which takes some seconds to queue. */
export const MAX_GPU_STEPS = 100_000;

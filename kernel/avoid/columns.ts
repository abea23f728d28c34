// What an agent keeps in order to avoid others. Snapshots keep the values of Stance as they are.

/** What an agent is about, as far as the others are concerned. From `Walking` on, they are kinds of walking. */
export enum Stance {
  /** It pays no heed to them. */
  Heedless,
  /** It has nowhere to go, and makes way. */
  Standing,
  /** It stands at the agent that it went to, as in a fight, and keeps its place against all but the heavy. */
  Holding,
  /** It has somewhere to go, but lets one with the right of way pass first. */
  Yielding,
  Walking,
  /** It is going round agents that will not move. */
  Rounding,
  /** It claims the right of way. */
  Claiming,
}

/** Counted from `Species.avoidance`. Others read them as the last step left them. */
export enum AvoidField {
  /** A Stance. */
  Stance,
  /** Its desired velocity. */
  DesiredX,
  DesiredY,
  /** How far it means to go. */
  Left,
  /** A u32 that is the same for all who are bound for one place; 0 for none. */
  Party,
  /** From 0 to 1: how far it bears off to the side that all bear off to. */
  Lean,
  /** Its right of way, or nearly that of the one that it yields to; 0 for none. */
  Rank,
  /** The angle from its way at which it is rounding; 0 if it is not. */
  Detour,
  /** The side that it goes round on: ±1, or ±2 if a wall closes the other. */
  Side,
  /** Its safe velocity along and across the desired one, as shares of that, for the steps in which it does not look. */
  Along,
  Across,
  /** The gap within which it found enough neighbours. */
  Sight,
  /** Seconds for which it has made little way. */
  Blocked,
  /** While it makes way: the offset to where it stood, and its heading there. The heading is zero otherwise. */
  BackX,
  BackY,
  BackHx,
  BackHy,
  Columns,
}

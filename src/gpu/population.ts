// What the host knows of one species. All that changes in a step is on the device.

import type { Run } from './ids.ts';
import type { Region } from './layout.ts';

export interface Population {
  /** Its place among the scene's species. */
  kind: number;
  region: Region;
  /** Its agents fill the first `count` rows of its region. */
  count: number;
  ids: Run[];
  /** The ids of the agents that the entries of its `agents` made. */
  listed: number[];
  /** Whether any of its agents has been given a negative intensity. */
  mayRepel: boolean;
}

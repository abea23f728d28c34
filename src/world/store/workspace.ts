import { NeighbourRecord, RESULT_BYTES, SightingRecord, TRACES, WorkspaceRecord } from '../kernel/generated.ts';
import { type Block, type Heap, type Resize, WORD_BYTES } from '../kernel/heap.ts';

/** A run is a first row and an end row, a row of cells gives at most two, and the kernel writes one past the last. */
const RUN_BYTES = 2 * WORD_BYTES;
const RUNS_PER_ROW = 2;

/** The scratch memory that one thread steers in. */
export class Workspace {
  readonly record: number;
  /** The list of Neighbour records that the kernel's last query left. */
  readonly neighbours: Block;
  readonly #heap: Heap;
  readonly #fixed: Resize[];
  readonly #runs: Block;

  /** `results` is the number of rules and sights in the species that has the most. */
  constructor(heap: Heap, results: number) {
    this.#heap = heap;
    this.record = heap.record(WorkspaceRecord, { sighting: heap.record(SightingRecord) });
    const block = (field: keyof typeof WorkspaceRecord.offsets): Block =>
      heap.block(this.record + WorkspaceRecord.offsets[field], false);
    this.#fixed = [
      [block('scratch'), heap.kernel.scratchBytes()],
      [block('results'), results * RESULT_BYTES],
      [block('candidates'), heap.kernel.candidateBytes()],
    ];
    this.#runs = block('runs');
    this.neighbours = block('neighbours');
  }

  /** The block sizes for a world with room for so many agents in all. `lists` is whether this thread lists any. */
  sizesFor(agents: number, lists: boolean): Resize[] {
    const runs = this.#heap.kernel.mostGridRows(agents) * RUNS_PER_ROW + 1;
    return [
      ...this.#fixed,
      [this.#runs, runs * RUN_BYTES],
      [this.neighbours, lists ? (agents + TRACES + 1) * NeighbourRecord.bytes : 0],
    ];
  }
}

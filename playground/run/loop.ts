import type { Stage } from '../stage.ts';

/** Milliseconds of stepping after which a frame drops the rest of its time, so that the controls still answer. */
const STEP_BUDGET = 12;
/** Where drawing is slow anyway, stepping may take this share of the frame instead. */
const STEP_SHARE = 0.3;
/** Milliseconds. Stepping that took longer than this is followed by a rest of `REST_SHARE` of its time. */
const LONG_STEP = 100;
const REST_SHARE = 0.5;
/** Seconds. A longer gap between frames is not made up. */
const LONGEST_FRAME = 0.25;
/** Milliseconds between `readout` events. */
const READOUT_PERIOD = 200;
/** Seconds over which the step time and the pace are averaged. */
const SMOOTHING = 0.6;

function smooth(average: number, value: number, seconds: number): number {
  return average + (value - average) * Math.min(1, seconds / SMOOTHING);
}

/** Steps the world and draws it, on every animation frame. */
export class Loop {
  readonly #stage: Stage;
  #last: number | undefined;
  #lastReadout = -Infinity;
  #restUntil = 0;
  #lastFault = '';

  constructor(stage: Stage) {
    this.#stage = stage;
    // Time in a hidden tab is not the machine's fault.
    document.addEventListener('visibilitychange', () => (this.#last = undefined));
    const frame = (now: number): void => {
      requestAnimationFrame(frame);
      try {
        this.#frame(now);
      } catch (error) {
        if (stage.gpu) stage.leaveGpu(error as Error);
        else this.#halt(error as Error);
      }
    };
    requestAnimationFrame(frame);
  }

  /** Pauses, and takes one step. */
  step(): void {
    const stage = this.#stage;
    stage.paused = true;
    (stage.gpu ?? stage).world.step();
    if (!stage.gpu) stage.emit('step');
  }

  #frame(now: number): void {
    const stage = this.#stage;
    const seconds = (now - (this.#last ?? now)) / 1000;
    this.#last = now;
    stage.emit('tick');
    if (stage.paused) stage.pace = 1;
    else if (seconds > 0) {
      const simulated = now < this.#restUntil ? 0 : this.#advance(Math.min(seconds, LONGEST_FRAME));
      stage.pace = smooth(stage.pace, simulated / (seconds * stage.speed), seconds);
    }
    stage.view.draw();
    stage.pen.cover(stage.view, stage.plane, () => stage.emit('draw'));
    if (now - this.#lastReadout >= READOUT_PERIOD) {
      this.#lastReadout = now;
      stage.emit('readout');
    }
    stage.emit('frame');
  }

  /** Gives the seconds that were simulated. On the CPU it advances a step at a time, and times each. */
  #advance(realSeconds: number): number {
    const stage = this.#stage;
    if (stage.gpu) return stage.gpu.advance(realSeconds, stage.speed);
    const begun = performance.now();
    const deadline = begun + Math.max(STEP_BUDGET, realSeconds * 1000 * STEP_SHARE);
    const due = realSeconds * stage.speed;
    let left = due;
    do {
      const slice = Math.min(left, stage.world.scene.dt);
      left -= slice;
      const start = performance.now();
      const steps = stage.world.advance(slice);
      if (steps === 0) continue;
      const time = (performance.now() - start) / steps;
      stage.stepTime = smooth(stage.stepTime || time, time, Math.max(slice / stage.speed, time / 1000));
      stage.emit('step');
    } while (left > 0 && !stage.paused && performance.now() < deadline);
    const spent = performance.now() - begun;
    if (spent > LONG_STEP) this.#restUntil = begun + spent * (1 + REST_SHARE);
    return due - left;
  }

  /** The frames go on, so that an undo or a reset can still put things right. */
  #halt(error: Error): void {
    if (this.#stage.paused && error.message === this.#lastFault) return;
    this.#lastFault = error.message;
    this.#stage.paused = true;
    this.#stage.say(`The simulation has been paused. ${error.message}`);
    console.error(error);
  }
}

/** How the polarization varies from frame to frame. Each result is null until there are two frames. */
export class Moments {
  private frames = 0;
  private agents = 0;
  private mean = 0;
  /** Of the differences from the mean, by Welford's method: in order they are too small to survive ⟨φ²⟩ − ⟨φ⟩². */
  private scatter = 0;
  private squares = 0;
  private fourths = 0;

  add(polarization: number, count: number): void {
    const before = polarization - this.mean;
    this.mean += before / ++this.frames;
    this.scatter += before * (polarization - this.mean);
    this.squares += polarization ** 2;
    this.fourths += polarization ** 4;
    this.agents += count;
  }

  deviation(): number | null {
    return this.frames < 2 ? null : Math.sqrt(this.scatter / this.frames);
  }

  /** N (⟨φ²⟩ − ⟨φ⟩²), where N is the mean count. */
  susceptibility(): number | null {
    return this.frames < 2 ? null : (this.agents / this.frames) * (this.scatter / this.frames);
  }

  /** 1 − ⟨φ⁴⟩ / 3⟨φ²⟩². */
  binderCumulant(): number | null {
    return this.frames < 2 || this.fourths === 0 ? null : 1 - (this.frames * this.fourths) / (3 * this.squares ** 2);
  }
}

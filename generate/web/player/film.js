// The animated figure. It keeps the time; this only pauses it, seeks it, and asks where it is.

/** With this class, a figure obeys its player even if the reader has asked for reduced motion. */
const DRIVEN = "ttt-driven";

export class Film {
  isPlaying = false;
  #frame = 0;
  #time = 0;

  /**
   * @param {SVGSVGElement} figure
   * @param {PageData} data
   * @param {(index: number, hasEnded: boolean) => void} reach Told of the stop at every frame.
   */
  constructor(figure, { stops, duration, loops }, reach) {
    this.figure = figure;
    this.stops = stops;
    this.duration = duration;
    this.loops = loops;
    this.reach = reach;
    figure.classList.add(DRIVEN);
    figure.pauseAnimations();
    // A figure's clock may only start, and forget what it was told, once the page has loaded.
    addEventListener("load", () => setTimeout(() => this.isPlaying || this.#hold()));
  }

  /** @param {boolean} fromTheStart */
  play(fromTheStart) {
    if (fromTheStart) this.figure.setCurrentTime(0);
    this.isPlaying = true;
    this.figure.unpauseAnimations();
    this.#follow();
  }

  pause() {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    cancelAnimationFrame(this.#frame);
    this.figure.pauseAnimations();
    this.#time = this.figure.getCurrentTime();
  }

  /** @param {number} index */
  seek(index) {
    this.#time = this.stops[index][2];
    this.#hold();
  }

  #hold() {
    this.figure.pauseAnimations();
    this.figure.setCurrentTime(this.#time);
    // Firefox needs a second look to move what the first has only just shown.
    this.figure.setCurrentTime(this.#time);
  }

  /** The stop that the figure shows now. */
  get index() {
    const time = this.figure.getCurrentTime() % this.duration;
    const index = this.stops.findLastIndex(([, from]) => from <= time);
    return Math.max(0, index);
  }

  #follow() {
    this.#frame = requestAnimationFrame(() => this.#follow());
    const hasEnded = !this.loops && this.figure.getCurrentTime() >= this.duration;
    this.reach(hasEnded ? this.stops.length - 1 : this.index, hasEnded);
  }
}

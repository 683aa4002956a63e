import { element } from "../dom";
import type { Live } from "../engine/protocol";

/** A timer shorter than this shows no countdown, which would only flash. */
const SHORTEST_COUNTDOWN = 2000;

/** Runs a scene's timer. */
export class Clock {
  readonly countdown = element("div", { class: "countdown", "aria-hidden": "true", hidden: true });
  isPaused = false;
  private timer: Live["timer"] = null;
  /** When the present interval began, by `performance.now()`. */
  private since = 0;
  private pausedAt = 0;
  private alarm: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly ring: () => void) {}

  get isSet(): boolean {
    return this.timer !== null;
  }

  /** Follows a turn. `restarts` says whether the player's action starts a new interval. */
  set(timer: Live["timer"], restarts: boolean): void {
    if (this.timer === null || restarts) {
      this.since = this.pausedAt = performance.now();
    }
    this.timer = timer;
    this.isPaused &&= timer !== null;
    this.wind();
  }

  pause(): void {
    if (this.isPaused || this.timer === null) return;
    [this.isPaused, this.pausedAt] = [true, performance.now()];
    this.wind();
  }

  /** A countdown goes on from where it stood. A short interval starts again. */
  resume(): void {
    if (!this.isPaused) return;
    const used = this.interval < SHORTEST_COUNTDOWN ? 0 : this.pausedAt - this.since;
    [this.isPaused, this.since] = [false, performance.now() - used];
    this.wind();
  }

  private get interval(): number {
    return 1000 * (this.timer?.seconds ?? 0);
  }

  private wind(): void {
    clearTimeout(this.alarm);
    const [interval, now] = [this.interval, performance.now()];
    const left = this.since + interval - (this.isPaused ? this.pausedAt : now);
    this.countdown.hidden = interval < SHORTEST_COUNTDOWN;
    this.countdown.style.width = `${(100 * Math.max(0, left)) / interval}%`;
    if (this.timer === null || this.isPaused) return;
    if (left > 0) {
      this.alarm = setTimeout(() => this.wind(), Math.min(left, 100));
    } else {
      // The next interval counts from when this one was due, so the pace does not drift.
      this.since = Math.max(this.since + interval, now - interval / 2);
      this.ring();
    }
  }
}

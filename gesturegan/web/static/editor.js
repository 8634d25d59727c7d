import { decode } from "./dom.js";

const SETTLE_DELAY = 200; // ms of rest before the full-size picture is asked for
const EARLY = 0.85; // of the pace, since timers fire late and frames vary
const MAX_HISTORY = 200;

/**
 * One press of a control, from down to up. It is one step to undo, and each of its actions starts
 * from the pose that it began with.
 * @typedef {{base?: Hand[], recorded?: boolean}} Gesture
 * @typedef {{gesture: Gesture, action: () => Action}} Job
 */

/** The poses and their history. Actions are served in their order, and a gesture's newest one wins. */
export class Editor extends EventTarget {
  /** @type {Hand[]} */ hands = [];
  /** @type {Hand[][]} */ past = [];
  /** @type {Hand[][]} */ future = [];
  /** @type {Readings | null} */ readings = null;
  /** @type {Job[]} */ jobs = [];
  /** @type {Gesture | null} */ held = null;
  /** @type {Promise<void> | null} */ working = null;
  /** @type {(value?: unknown) => void} */ onJob = () => {};
  active = 0;
  correcting = false;
  version = 0; // counts changes, so that a picture of an older pose is never painted
  answered = 0;
  painted = 0;
  pace = 0; // ms that the server spent on the last frame, its wait in line included
  settling = false;
  timer = 0;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {import("./stage.js").Stage} stage
   * @param {(error: Error) => void} report
   */
  constructor(connection, stage, report) {
    super();
    this.connection = connection;
    this.stage = stage;
    this.report = report;
  }

  /** The joints that the handles stand on. @param {Hand} hand */
  points(hand = this.hands[this.active]) {
    return this.correcting ? hand.source : hand.target;
  }

  /** @param {{hands: Hand[], readings: Readings, found: boolean}} opened */
  load({ hands, readings, found }) {
    Object.assign(this, { hands, readings, past: [], future: [], jobs: [], active: 0, held: null });
    this.answered = this.painted = ++this.version;
    this.setCorrecting(!found);
  }

  /** @param {boolean} on */
  setCorrecting(on) {
    this.correcting = on;
    this.stage.showOriginal(on);
    this.changed();
  }

  /** Begin a gesture. The full-size picture waits for `release`. @returns {Gesture} */
  hold() {
    this.held = {};
    return this.held;
  }

  release() {
    this.held = null;
    this.settleSoon();
  }

  /**
   * @param {Action | (() => Action)} action a function is called when its turn comes
   * @param {Gesture} gesture
   */
  act(action, gesture = {}) {
    if (!this.hands.length) return Promise.resolve();
    if (this.jobs.at(-1)?.gesture === gesture) this.jobs.pop();
    this.jobs.push({ gesture, action: typeof action === "function" ? action : () => action });
    this.onJob();
    this.working ??= this.work();
    return this.working;
  }

  /** Change the state here in its turn, then draw it. @param {() => void} change */
  change(change) {
    return this.act(() => {
      change();
      this.active = Math.min(this.active, this.hands.length - 1);
      return { kind: "show" };
    });
  }

  undo() {
    return this.change(() => this.step(this.past, this.future));
  }

  redo() {
    return this.change(() => this.step(this.future, this.past));
  }

  reset() {
    return this.change(() => {
      this.record(this.hands);
      this.hands = this.hands.map((hand) => ({ ...hand, target: hand.source }));
    });
  }

  /** @param {Hand[][]} from @param {Hand[][]} to */
  step(from, to) {
    const hands = from.pop();
    if (!hands) return;
    to.push(this.hands);
    this.hands = hands;
  }

  /** @param {Hand[]} hands */
  record(hands) {
    this.past = [...this.past.slice(-MAX_HISTORY), hands];
    this.future = [];
  }

  /**
   * A gesture's next frame is sent to arrive as the server finishes this one, which hides the network's delay.
   * Sent any sooner, it would only grow stale in the line.
   */
  async work() {
    let earlier = Promise.resolve();
    for (let job = this.jobs.shift(); job; job = this.jobs.shift()) {
      const done = this.run(job).catch(this.report);
      await Promise.all([earlier, Promise.race([done, new Promise((wake) => setTimeout(wake, EARLY * this.pace))])]);
      if (!this.jobs.length) await Promise.race([done, new Promise((wake) => (this.onJob = wake))]);
      // Only one gesture's actions can overlap, since they all start from the same pose.
      if (this.jobs[0]?.gesture !== job.gesture) await done;
      earlier = done;
    }
    this.working = null;
    this.changed();
    this.settleSoon();
  }

  /** @param {Job} job */
  async run({ gesture, action: makeAction }) {
    const [action, view, version] = [makeAction(), this.stage.wanted(), ++this.version];
    gesture.base ??= this.hands;
    // A camera's frames build on each other; a drag's all start from the same pose.
    const hands = action.kind === "camera" ? this.hands : gesture.base;
    const reply = await this.connection.call("edit", {
      hands,
      active: this.active,
      correcting: this.correcting,
      action,
      ...view,
    });
    if (version < this.answered) return; // a newer frame overtook it, or another photo was opened
    [this.answered, this.pace] = [version, reply.milliseconds];
    if (action.kind !== "show" && !gesture.recorded) this.record(gesture.base);
    gesture.recorded = true;
    [this.hands, this.active, this.readings] = [reply.hands, reply.active, reply.readings];
    this.changed();
    // Not awaited: the server draws the next frame while this one is decoded.
    if (reply.picture)
      decode(reply.picture).then((picture) => this.showLive(picture, view.region, version), this.report);
  }

  /** @param {ImageBitmap} picture @param {Box} region @param {number} version */
  showLive(picture, region, version) {
    if (version <= this.painted) return picture.close();
    this.painted = version;
    this.stage.showLive(picture, region);
  }

  get resting() {
    return !this.held && !this.working && !this.correcting;
  }

  settleSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle().catch(this.report), SETTLE_DELAY);
  }

  /** Replace the live frame with the picture at the photo's own size. */
  async settle() {
    if (!this.resting || this.settling || !this.stage.live) return;
    const version = this.version;
    this.settling = true;
    try {
      const picture = await decode(await this.fetchFile("export", { kind: "screen" }));
      if (version !== this.version) {
        picture.close();
        return this.settleSoon();
      }
      this.painted = version;
      this.stage.settle(picture);
    } finally {
      this.settling = false;
    }
  }

  /**
   * A file of the pose as it stands once the waiting actions are done.
   * @param {string} call
   * @param {object} message
   * @returns {Promise<string>} a data URL
   */
  async fetchFile(call, message) {
    await this.working;
    return (await this.connection.call(call, { hands: this.hands, active: this.active, ...message })).file;
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }
}

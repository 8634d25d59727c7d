import { find } from "./dom.js";

const LIVE_SIDE = 640;
const MAX_SCALE = 8;

/** The canvas: which part of the photo is in view, and the pictures painted there. */
export class Stage extends EventTarget {
  /** @type {Point} */ size = [1, 1];
  /** @type {Point} The photo's point in the middle of the stage. */ centre = [0, 0];
  /** Screen pixels to one of the photo's. */ scale = 1;
  /** @type {ImageBitmap | null} */ original = null;
  /** @type {ImageBitmap | null} The last full-size result. */ settled = null;
  /** @type {{picture: ImageBitmap, region: Box} | null} A newer, smaller frame. */ live = null;
  showsOriginal = false;
  width = 1;
  height = 1;

  /** @param {HTMLElement} element */
  constructor(element) {
    super();
    this.element = element;
    /** @type {HTMLCanvasElement} */
    this.canvas = find(element, "canvas");
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    new ResizeObserver(() => this.measure()).observe(element);
  }

  measure() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth) return;
    const growth = Math.min(clientWidth, clientHeight) / Math.min(this.width, this.height);
    [this.width, this.height] = [clientWidth, clientHeight];
    const density = Math.min(devicePixelRatio, 2);
    [this.canvas.width, this.canvas.height] = [clientWidth * density, clientHeight * density];
    this.look(this.centre, this.scale * growth);
  }

  /**
   * @param {ImageBitmap} picture
   * @param {Point} size the photo's own, which may be larger than the picture's
   */
  load(picture, size) {
    this.settle(null);
    this.original?.close();
    [this.original, this.size] = [picture, size];
    this.measure();
  }

  /** @param {number[]} point @returns {Point} */
  toScreen([x, y]) {
    return [
      (x + 0.5 - this.centre[0]) * this.scale + this.width / 2,
      (y + 0.5 - this.centre[1]) * this.scale + this.height / 2,
    ];
  }

  /** @param {Point} point @returns {Point} */
  toPhoto([x, y]) {
    return [
      (x - this.width / 2) / this.scale + this.centre[0] - 0.5,
      (y - this.height / 2) / this.scale + this.centre[1] - 0.5,
    ];
  }

  /** The scale at which the whole photo fits. */
  get fitting() {
    return Math.min(this.width / this.size[0], this.height / this.size[1]);
  }

  /** @param {Point} centre @param {number} scale */
  look(centre, scale) {
    this.scale = clamp(scale, this.fitting / 2, Math.max(MAX_SCALE, this.fitting));
    this.centre = [clamp(centre[0], 0, this.size[0]), clamp(centre[1], 0, this.size[1])];
    this.redraw();
    this.dispatchEvent(new Event("view"));
  }

  showWhole() {
    this.look([this.size[0] / 2, this.size[1] / 2], this.fitting);
  }

  /** Fill the stage with a hand, leaving room for its fingers to open. @param {Points} points */
  frame(points) {
    const palm = Math.hypot(...points[9].map((value, axis) => value - points[0][axis]));
    const scale = Math.max(this.fitting, Math.min(this.width, this.height) / (3.1 * palm));
    const [x, y] = [this.width, this.height].map((side, axis) => {
      const half = Math.min(side / scale, this.size[axis]) / 2;
      return clamp(points[9][axis], half, this.size[axis] - half);
    });
    this.look([x, y], scale);
  }

  /** Zoom about one point of the stage and slide it to another. @param {number} factor */
  zoom(factor, from = /** @type {Point} */ ([this.width / 2, this.height / 2]), to = from) {
    const [x, y] = this.toPhoto(from);
    const scale = clamp(this.scale * factor, this.fitting / 2, Math.max(MAX_SCALE, this.fitting));
    this.look([x + 0.5 - (to[0] - this.width / 2) / scale, y + 0.5 - (to[1] - this.height / 2) / scale], scale);
  }

  /** What a live frame should cover, and how large it need be. */
  wanted() {
    const [left, top] = this.toPhoto([0, 0]).map((value) => Math.max(0, Math.floor(value)));
    const [right, bottom] = this.toPhoto([this.width, this.height]).map((value, axis) =>
      Math.min(this.size[axis], Math.ceil(value + 1)),
    );
    return { region: /** @type {Box} */ ([left, top, right, bottom]), max_side: LIVE_SIDE };
  }

  /** @param {ImageBitmap} picture @param {Box} region */
  showLive(picture, region) {
    const sameRegion = String(this.live?.region) === String(region);
    this.live?.picture.close();
    this.live = { picture, region };
    // Scaling the full-size picture again under every frame would cost more than the frame does.
    if (sameRegion && !this.showsOriginal) this.paint(picture, region, "low");
    else this.redraw();
    this.countFrame();
  }

  /** @param {ImageBitmap | null} picture the full-size result, or null for the photo as it was */
  settle(picture) {
    this.settled?.close();
    this.live?.picture.close();
    [this.settled, this.live] = [picture, null];
    this.redraw();
    this.countFrame();
  }

  /** @param {boolean} on */
  showOriginal(on) {
    this.showsOriginal = on;
    this.redraw();
  }

  redraw() {
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    const whole = (!this.showsOriginal && this.settled) || this.original;
    if (whole) this.paint(whole, [0, 0, ...this.size], "medium");
    if (this.live && !this.showsOriginal) this.paint(this.live.picture, this.live.region, "low");
  }

  /** @param {ImageBitmap} picture @param {Box} box @param {ImageSmoothingQuality} quality */
  paint(picture, [left, top, right, bottom], quality) {
    const density = this.canvas.width / this.width;
    const [x, y] = this.toScreen([left - 0.5, top - 0.5]);
    const scale = this.scale * density;
    this.context.imageSmoothingQuality = quality;
    this.context.drawImage(picture, x * density, y * density, (right - left) * scale, (bottom - top) * scale);
  }

  countFrame() {
    this.canvas.dataset.frame = String(Number(this.canvas.dataset.frame) + 1);
  }
}

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

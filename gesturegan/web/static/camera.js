import { find } from "./dom.js";

const FOLLOW_SIDE = 400;

/** @param {number} width */
export async function openCamera(width) {
  try {
    return await navigator.mediaDevices.getUserMedia({ video: { width: { ideal: width } } });
  } catch {
    throw new Error("The camera is not available. Allow it in the browser, and use localhost or https.");
  }
}

/**
 * The current frame.
 * @param {HTMLVideoElement} video
 * @param {number} maxSide
 * @param {boolean} mirrored as a camera's preview shows it
 */
export function grab(video, maxSide, mirrored) {
  const scale = Math.min(1, maxSide / Math.max(video.videoWidth, video.videoHeight));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: video.videoWidth * scale,
    height: video.videoHeight * scale,
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  if (mirrored) context.setTransform(-1, 0, 0, 1, canvas.width, 0);
  context.drawImage(video, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas @returns {string} base64 */
export const toJpeg = (canvas) => canvas.toDataURL("image/jpeg", 0.8).split(",")[1];

/** The webcam, for taking the photo or for following its hand. */
export class Camera {
  /** @type {MediaStream | null} */ stream = null;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {HTMLVideoElement} */
    this.video = find(element, "video");
  }

  /** @param {boolean} following */
  async start(following) {
    this.stop();
    this.stream = await openCamera(following ? 640 : 1920);
    this.video.srcObject = this.stream;
    this.element.classList.toggle("gg-following", following);
    this.element.hidden = false;
    await this.video.play();
  }

  stop() {
    for (const track of this.stream?.getTracks() ?? []) track.stop();
    this.stream = null;
    this.element.hidden = true;
  }

  async snap() {
    const canvas = grab(this.video, Infinity, true);
    this.stop();
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
    return new File([blob], "camera.jpg");
  }

  /** Give the edited hand the camera's pose until `stop`. @param {import("./editor.js").Editor} editor */
  async follow(editor) {
    await this.start(true);
    const [stream, gesture] = [this.stream, editor.hold()];
    while (this.stream === stream) {
      if (!this.element.offsetParent) this.stop(); // the other tab is open
      const jpeg = toJpeg(grab(this.video, FOLLOW_SIDE, true));
      await Promise.all([editor.act({ kind: "camera", jpeg }, gesture), new Promise(requestAnimationFrame)]);
    }
    editor.release();
  }
}

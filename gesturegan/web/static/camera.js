import { find } from "./dom.js";

const FOLLOW_SIDE = 400;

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
    try {
      this.stream = await navigator.mediaDevices.getUserMedia({ video: { width: { ideal: following ? 640 : 1920 } } });
    } catch {
      throw new Error("The camera is not available. Allow it in the browser, and use localhost or https.");
    }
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

  /** The current frame, mirrored as the preview shows it. */
  grab(maxSide = Infinity) {
    const { videoWidth, videoHeight } = this.video;
    const scale = Math.min(1, maxSide / Math.max(videoWidth, videoHeight));
    const canvas = Object.assign(document.createElement("canvas"), {
      width: videoWidth * scale,
      height: videoHeight * scale,
    });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(-1, 1);
    context.drawImage(this.video, -canvas.width, 0, canvas.width, canvas.height);
    return canvas;
  }

  async snap() {
    const canvas = this.grab();
    this.stop();
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
    return new File([blob], "camera.jpg");
  }

  /** Give the edited hand the camera's pose until `stop`. @param {import("./editor.js").Editor} editor */
  async follow(editor) {
    await this.start(true);
    const [stream, gesture] = [this.stream, editor.hold()];
    while (this.stream === stream) {
      const jpeg = this.grab(FOLLOW_SIDE).toDataURL("image/jpeg", 0.8).split(",")[1];
      await Promise.all([editor.act({ kind: "camera", jpeg }, gesture), new Promise(requestAnimationFrame)]);
    }
    editor.release();
  }
}

/** The second tab: reads the webcam, a video or a photo. */
import { grab, openCamera, toJpeg } from "./camera.js";
import { Connection } from "./connection.js";
import { acceptDrops, decode, find, onFileChosen, part } from "./dom.js";
import { Status } from "./status.js";

const FRAME_SIDE = 640;
const HINT = "Hold a sign to type it, and lower your hand for a space. Point with one finger to draw.";
const UNPLAYABLE = "This browser cannot play that video. Use MP4 or WebM, or the command: gesturegan recognize";

/**
 * @param {HTMLElement} element
 * @param {Calls} calls
 * @param {Upload} upload
 * @param {Config} config
 */
export function start(element, calls, upload, config) {
  const root = find(element, ".gg");
  const reader = new Reader(root, new Connection(calls, upload, config));
  /** @param {string} name */
  const button = (name) => find(root, `[data-do="${name}"]`);
  button("webcam").onclick = () => reader.readCamera();
  button("file").onclick = () => part(root, "file-input").click();
  button("background").onclick = () => part(root, "background-input").click();
  button("stop").onclick = () => reader.stop();
  button("clear").onclick = () => {
    part(root, "text").value = "";
    reader.restart = true;
  };
  part(root, "mode").onchange = part(root, "view").onchange = () => {
    button("background").hidden = part(root, "view").value !== "background";
    reader.restart ||= Boolean(reader.background) && !button("background").hidden;
    reader.readAgain();
  };
  onFileChosen(part(root, "file-input"), (file) => reader.readFile(file));
  onFileChosen(part(root, "background-input"), (file) => {
    [reader.background, reader.restart] = [file, true];
    reader.readAgain();
  });
  acceptDrops(root, (file) => reader.readFile(file));
}

class Reader {
  /** @type {File | null} */ photo = null;
  /** @type {File | null} */ background = null;
  turn = 0; // counts sources, so that a late reply about an older one is dropped
  token = "";
  restart = true;

  /** @param {HTMLElement} root @param {Connection} connection */
  constructor(root, connection) {
    this.root = root;
    this.connection = connection;
    this.status = new Status(root);
    /** @type {HTMLVideoElement} */
    this.video = find(root, "video");
    /** @type {HTMLCanvasElement} */
    this.canvas = find(root, "canvas");
  }

  get choices() {
    return { mode: part(this.root, "mode").value, view: part(this.root, "view").value };
  }

  /** @returns {number} the turn of whatever is read next */
  stop() {
    for (const track of /** @type {MediaStream | null} */ (this.video.srcObject)?.getTracks() ?? []) track.stop();
    this.video.pause();
    URL.revokeObjectURL(this.video.src);
    this.video.removeAttribute("src");
    [this.video.srcObject, this.photo] = [null, null];
    find(this.root, '[data-do="stop"]').disabled = true;
    return ++this.turn;
  }

  readAgain() {
    if (this.photo) this.readFile(this.photo);
  }

  readCamera() {
    const turn = this.stop();
    return this.follow(turn, async () => {
      const stream = await openCamera(FRAME_SIDE);
      if (turn !== this.turn) return void stream.getVideoTracks()[0].stop();
      this.video.srcObject = stream;
      await this.video.play();
    });
  }

  /** @param {File} file */
  readFile(file) {
    const turn = this.stop();
    if (file.type.startsWith("video/") || /\.(mkv|mov|avi)$/i.test(file.name)) {
      // The browser plays the video, so it is never uploaded whole.
      this.video.src = URL.createObjectURL(file);
      return this.follow(turn, async () => {
        await this.video.play().catch(() => {});
        if (this.video.error || !this.video.videoWidth) throw new Error(UNPLAYABLE);
      });
    }
    [this.photo, this.status.hint] = [file, ""];
    return this.status.during("Finding the hand…", async () => {
      const [path, background] = [await this.connection.upload(file), await this.sendBackground()];
      const reply = await this.connection.send("still", { path, background, ...this.choices });
      if (turn === this.turn) await this.show(reply);
    });
  }

  async sendBackground() {
    return this.background && this.choices.view === "background" ? this.connection.upload(this.background) : "";
  }

  /**
   * Send frames, one at a time, until the video ends or the tab is left.
   * @param {number} turn
   * @param {() => Promise<void>} play
   */
  async follow(turn, play) {
    try {
      await play();
      if (turn !== this.turn) return;
      this.status.hint = HINT;
      this.status.say(HINT);
      find(this.root, '[data-do="stop"]').disabled = false;
      this.restart = true;
      for (let sent = -1; turn === this.turn && !this.video.ended && this.root.offsetParent; ) {
        if (Math.abs(this.video.currentTime - sent) < 0.03) await new Promise(requestAnimationFrame);
        else sent = await this.sendFrame(turn);
      }
    } catch (error) {
      if (turn === this.turn) this.status.report(/** @type {Error} */ (error));
    }
    if (turn === this.turn) this.stop();
  }

  /** @param {number} turn @returns {Promise<number>} the frame's time */
  async sendFrame(turn) {
    if (this.restart) {
      this.restart = false;
      const message = { token: this.token, mode: this.choices.mode, background: await this.sendBackground() };
      this.token = (await this.connection.send("watch", message)).token;
    }
    const seconds = this.video.currentTime;
    if (turn !== this.turn) return seconds;
    const jpeg = toJpeg(grab(this.video, FRAME_SIDE, this.video.srcObject !== null));
    const reply = await this.connection.send("see", { token: this.token, jpeg, seconds, ...this.choices });
    if (reply.gone) this.restart = true;
    else if (turn === this.turn) this.show(reply).catch(this.status.report);
    return seconds;
  }

  /** @param {{picture: string, sign: string, confidence: number, motion: string, typed: string}} reply */
  async show({ picture, sign, confidence, motion, typed }) {
    part(this.root, "sign").textContent = sign;
    part(this.root, "confidence").value = confidence;
    part(this.root, "percent").textContent = confidence ? `${Math.round(100 * confidence)}%` : "";
    part(this.root, "motion").textContent = motion || "none";
    if (typed) part(this.root, "text").value += typed;
    const bitmap = await decode(picture);
    Object.assign(this.canvas, { width: bitmap.width, height: bitmap.height });
    this.canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
    this.canvas.dataset.read = String(Number(this.canvas.dataset.read) + 1);
  }
}

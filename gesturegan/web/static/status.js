import { part } from "./dom.js";

/** The line under the picture: a hint, the work under way, or the last error. */
export class Status {
  hint = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {HTMLElement} */
    this.line = part(root, "status");
    for (const name of ["pointerdown", "keydown"]) {
      root.addEventListener(name, () => this.line.classList.contains("gg-error") && this.say(this.hint), true);
    }
  }

  /** @param {string} text */
  say(text, isError = false) {
    this.line.textContent = text;
    this.line.classList.toggle("gg-error", isError);
  }

  /** @param {Error} error */
  report = (error) => this.say(error.message, true);

  /** @param {string} text @param {() => Promise<unknown>} work */
  async during(text, work) {
    this.say(text);
    this.root.ariaBusy = "true";
    await work().catch(this.report);
    this.root.ariaBusy = "false";
    if (this.line.textContent === text) this.say(this.hint);
  }
}

import { find, make, part } from "./dom.js";

const PLACES = ["knuckle", "middle joint", "top joint", "tip"];
const THUMB_PLACES = ["base", "knuckle", "top joint", "tip"];

/** The bones, and a focusable handle on each joint of the active hand. */
export class Skeleton {
  /** @type {{joint: number, at: Point} | null} The handle that follows the pointer, not the server. */
  dragged = null;

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {import("./editor.js").Editor} editor
   * @param {Config} config
   */
  constructor(stage, editor, config) {
    this.stage = stage;
    this.editor = editor;
    this.bones = config.bones;
    const names = [
      "wrist",
      ...config.fingers.flatMap((finger, index) => (index ? PLACES : THUMB_PLACES).map((name) => `${finger} ${name}`)),
    ];
    this.handles = names.map((name, joint) =>
      make("button", {
        "data-joint": joint,
        "aria-label": name,
        class: joint % 4 ? "" : "gg-tip",
        style: `--hue: ${joint ? 60 * Math.ceil(joint / 4) - 40 : 320}`,
      }),
    );
    this.own = find(stage.element, ".gg-own");
    this.others = find(stage.element, ".gg-other");
    stage.addEventListener("view", () => this.draw());
    editor.addEventListener("change", () => this.draw());
  }

  /** @param {Hand} hand */
  onScreen(hand) {
    return this.editor.points(hand).map((point) => this.stage.toScreen(point));
  }

  draw() {
    const { hands, active } = this.editor;
    if (!hands.length) return;
    if (!this.handles[0].isConnected) part(this.stage.element, "joints").append(...this.handles);
    const outlines = hands.map((hand) => this.onScreen(hand));
    const paths = outlines.map((points) =>
      this.bones.map(([start, end]) => `M${points[start]}L${points[end]}`).join(""),
    );
    this.own.setAttribute("d", paths[active]);
    this.others.setAttribute("d", paths.filter((_, index) => index !== active).join(""));
    this.handles.forEach((handle, joint) => {
      place(handle, this.dragged?.joint === joint ? this.dragged.at : outlines[active][joint]);
    });
  }

  /** Put a handle under the pointer at once. @param {number} joint @param {Point} at */
  hold(joint, at) {
    this.dragged = { joint, at };
    place(this.handles[joint], at);
  }

  /**
   * The joint of any hand that is nearest on the screen.
   * @param {Point} point
   * @param {number} reach in screen pixels
   */
  nearest([x, y], reach) {
    const joints = this.editor.hands.flatMap((each, hand) =>
      this.onScreen(each).map((at, joint) => ({ hand, joint, at, distance: Math.hypot(at[0] - x, at[1] - y) })),
    );
    return joints.filter(({ distance }) => distance <= reach).sort((a, b) => a.distance - b.distance)[0];
  }

  /** @param {number | undefined} near */
  highlight(near) {
    this.stage.element.classList.toggle("gg-near", near !== undefined);
    for (const [joint, handle] of this.handles.entries()) handle.classList.toggle("gg-near", joint === near);
  }
}

/** @param {HTMLElement} handle @param {Point} point */
function place(handle, [x, y]) {
  handle.style.transform = `translate(${x}px, ${y}px)`;
}

/** Mouse, touch, pen and arrow keys on the stage. */

const REACH = { mouse: 22, other: 34 }; // screen pixels within which a joint is picked
const KEY_STEP = 5;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {import("./skeleton.js").Skeleton} skeleton
 * @param {() => boolean} isFree whether a joint moves alone
 */
export function followPointers(skeleton, isFree) {
  const { stage, editor } = skeleton;
  /** @type {Map<number, Point>} The pointers that pan and pinch. */
  const sliding = new Map();
  /** @type {{pointer: number, joint: number, grip: Point, gesture: import("./editor.js").Gesture} | null} */
  let drag = null;

  /** @param {MouseEvent} event @returns {Point} */
  function place(event) {
    const box = stage.element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /** @param {PointerEvent} event */
  const pick = (event) => skeleton.nearest(place(event), event.pointerType === "mouse" ? REACH.mouse : REACH.other);

  stage.element.addEventListener("pointerdown", (event) => {
    if (drag || event.button > 1) return;
    event.preventDefault();
    stage.element.setPointerCapture(event.pointerId);
    const [x, y] = place(event);
    const near = !sliding.size && event.button === 0 && pick(event);
    if (!near) return void sliding.set(event.pointerId, [x, y]);
    if (near.hand !== editor.active) editor.change(() => (editor.active = near.hand));
    // The joint keeps its distance from the pointer, so that picking it up moves nothing.
    drag = {
      pointer: event.pointerId,
      joint: near.joint,
      grip: [near.at[0] - x, near.at[1] - y],
      gesture: editor.hold(),
    };
    skeleton.handles[near.joint].focus({ preventScroll: true });
  });

  stage.element.addEventListener("pointermove", (event) => {
    const now = place(event);
    const before = sliding.get(event.pointerId);
    if (drag?.pointer === event.pointerId) {
      /** @type {Point} */
      const at = [now[0] + drag.grip[0], now[1] + drag.grip[1]];
      skeleton.hold(drag.joint, at);
      editor.act({ kind: "drag", joint: drag.joint, to: stage.toPhoto(at), free: isFree() }, drag.gesture);
    } else if (before) {
      const other = [...sliding].find(([id]) => id !== event.pointerId)?.[1];
      sliding.set(event.pointerId, now);
      if (other) stage.zoom(distance(now, other) / distance(before, other), midway(before, other), midway(now, other));
      else stage.zoom(1, before, now);
    } else if (!drag) {
      const near = pick(event);
      skeleton.highlight(near?.hand === editor.active ? near.joint : undefined);
    }
  });

  stage.element.addEventListener("lostpointercapture", async (event) => {
    sliding.delete(event.pointerId);
    if (drag?.pointer !== event.pointerId) return;
    drag = null;
    editor.release();
    await editor.working;
    if (!drag) skeleton.dragged = null;
    skeleton.draw();
  });

  stage.element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      stage.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), place(event));
    },
    { passive: false },
  );
}

/**
 * @param {import("./skeleton.js").Skeleton} skeleton
 * @param {() => boolean} isFree
 */
export function followKeys({ stage, editor, handles }, isFree) {
  handles.forEach((handle, joint) => {
    /** @type {{gesture: import("./editor.js").Gesture, offset: Point} | null} */
    let press = null;
    handle.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      press ??= { gesture: editor.hold(), offset: [0, 0] };
      const { gesture, offset } = press;
      for (const axis of [0, 1]) offset[axis] += (arrow[axis] * KEY_STEP * (event.shiftKey ? 4 : 1)) / stage.scale;
      editor.act(() => {
        const [x, y] = editor.points((gesture.base ?? editor.hands)[editor.active])[joint];
        return { kind: "drag", joint, to: [x + offset[0], y + offset[1]], free: isFree() };
      }, gesture);
    });
    for (const name of ["keyup", "blur"]) {
      handle.addEventListener(name, () => {
        if (press) editor.release();
        press = null;
      });
    }
  });
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;

/** @param {Point} a @param {Point} b @returns {Point} */
const midway = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

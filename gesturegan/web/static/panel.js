/** The controls beside the picture that change the pose. */
import { all, find, make, part } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @param {import("./editor.js").Editor} editor
 * @param {Config} config
 */
export function connectPanel(root, editor, config) {
  addPresets(root, editor, config);
  addFingers(root, config);

  for (const button of all(root, "[data-action]")) {
    button.onclick = () => editor.act({ kind: button.dataset.action, finger: Number(button.dataset.finger ?? 0) });
  }
  // For one skeleton, the other hand means the other face, so both switches do the same.
  for (const select of all(root, "[data-reading]")) select.onchange = () => editor.act({ kind: "other-side" });

  /** @type {{slider: HTMLInputElement, gesture: import("./editor.js").Gesture} | null} */
  let sliding = null;
  for (const slider of all(root, "[data-slider]")) {
    slider.oninput = () => {
      if (!sliding || sliding.slider !== slider) sliding = { slider, gesture: editor.hold() };
      editor.act(
        { kind: slider.dataset.slider, finger: Number(slider.dataset.finger ?? 0), value: slider.valueAsNumber },
        sliding.gesture,
      );
    };
    slider.onchange = slider.onpointerup = () => {
      sliding = null;
      editor.release();
    };
  }

  editor.addEventListener("change", () => {
    find(root, '[data-do="undo"]').disabled = !editor.past.length;
    find(root, '[data-do="redo"]').disabled = !editor.future.length;
    const sign = part(root, "made-sign");
    const named = editor.readings?.sign && !editor.correcting ? `ASL sign: ${editor.readings.sign}` : "";
    if (sign.textContent !== named) sign.textContent = named;
    // The rest waits for the end of a gesture, which keeps layout out of a drag's frames.
    if (editor.held || editor.working) return;
    showReadings(root, /** @type {any} */ (editor.readings));
    showHands(part(root, "hands"), editor);
  });
}

/** @param {HTMLElement} root @param {import("./editor.js").Editor} editor @param {Config} config */
function addPresets(root, editor, { presets, everyday }) {
  presets.forEach((name, index) => {
    const thumbnail = make("i", { style: `--place: ${(100 * index) / (presets.length - 1)}%` });
    const button = make("button", { "data-preset": name }, thumbnail, name.replace("-", " "));
    button.onclick = () => editor.act({ kind: "preset", name });
    part(root, index < everyday ? "everyday" : "signs").append(button);
  });
}

/** @param {HTMLElement} root @param {Config} config */
function addFingers(root, { fingers }) {
  fingers.forEach((name, finger) => {
    const curl = { type: "range", min: 0, max: 1, step: 0.01, "data-slider": "curl", "aria-label": `Curl ${name}` };
    const buttons = [
      ["front", "Front"],
      ["behind", "Behind"],
      ["reset-finger", "Reset"],
    ].map(([kind, label]) =>
      make("button", { "data-action": kind, "data-finger": finger, "aria-label": `${label}: ${name}` }, label),
    );
    part(root, "fingers").append(
      make("div", {}, make("label", {}, name, make("input", { ...curl, "data-finger": finger })), ...buttons),
    );
  });
}

/** @param {HTMLElement} root @param {Record<string, any>} readings */
function showReadings(root, readings) {
  for (const control of all(root, "[data-slider], [data-reading]")) {
    const { slider, reading, finger } = control.dataset;
    control.value = finger ? readings[slider][finger] : readings[slider ?? reading];
  }
}

/** @param {HTMLElement} row @param {import("./editor.js").Editor} editor */
function showHands(row, editor) {
  const count = editor.hands.length > 1 ? editor.hands.length : 0;
  while (row.children.length > count) row.lastChild?.remove();
  for (let hand = 0; hand < count; hand++) {
    const button = /** @type {HTMLElement} */ (
      row.children[hand] ?? row.appendChild(make("button", {}, `Hand ${hand + 1}`))
    );
    button.ariaPressed = String(hand === editor.active);
    button.onclick = () => editor.change(() => (editor.active = hand));
  }
}

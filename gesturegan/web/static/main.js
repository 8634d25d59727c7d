/** Puts the editor together, and opens photos. */
import { Camera } from "./camera.js";
import { Connection } from "./connection.js";
import { acceptDrops, all, decode, fetchBlob, find, make, onFileChosen, part } from "./dom.js";
import { followKeys, followPointers } from "./dragging.js";
import { Editor } from "./editor.js";
import { connectPanel } from "./panel.js";
import { connectSaving } from "./saving.js";
import { Skeleton } from "./skeleton.js";
import { Stage } from "./stage.js";
import { Status } from "./status.js";

const HINT = "Drag a fingertip, or pick a preset. The wrist moves the hand, and a knuckle turns it.";
const NO_HAND = "No hand was found. Move the skeleton onto the hand, then press Done.";

/**
 * @param {HTMLElement} element
 * @param {Calls} calls
 * @param {Upload} upload
 * @param {Config} config
 */
export function start(element, calls, upload, config) {
  const root = find(element, ".gg");
  const status = new Status(root);
  const connection = new Connection(calls, upload, config);
  const stage = new Stage(part(root, "stage"));
  const editor = new Editor(connection, stage, status.report);
  const skeleton = new Skeleton(stage, editor, config);
  const camera = new Camera(part(root, "camera"));
  const free = part(root, "free");
  const forgetSavedPoses = connectSaving(root, editor, status, config);
  connectPanel(root, editor, config);
  followPointers(skeleton, () => free.checked);
  followKeys(skeleton, () => free.checked);
  part(root, "device").textContent = config.device;

  let opening = 0;
  /** Nothing is replaced until the new photo has opened, so a bad file loses no work. @param {File} file */
  function open(file) {
    const mine = ++opening;
    return status.during("Finding the hand…", async () => {
      const opened = await connection.open(file);
      const picture = await decode(opened.picture);
      if (mine !== opening) return;
      camera.stop();
      forgetSavedPoses();
      connection.photo = { file, token: opened.token };
      root.dataset.state = "ready";
      free.checked = false;
      stage.load(picture, opened.size);
      editor.load(opened);
      showMode(opened.found ? HINT : NO_HAND);
      if (opened.hands.length > 1 || !opened.found) stage.showWhole();
      else stage.frame(editor.points());
    });
  }

  /** @param {File} file */
  const borrow = (file) =>
    status.during("Reading the pose…", async () => editor.act({ kind: "file", name: await connection.upload(file) }));

  /** @param {string} hint */
  function showMode(hint) {
    part(root, "correcting").hidden = !editor.correcting;
    part(root, "correct").hidden = editor.correcting;
    status.hint = hint;
    status.say(hint);
  }

  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const commands = {
    open: () => part(root, "photo-input").click(),
    borrow: () => part(root, "pose-input").click(),
    camera: () => camera.start(false).catch(status.report),
    follow: () => camera.follow(editor).catch(status.report),
    snap: async () => open(await camera.snap()),
    "stop-camera": () => camera.stop(),
    undo: () => editor.undo(),
    redo: () => editor.redo(),
    reset: () => editor.reset(),
    "zoom-in": () => stage.zoom(1.4),
    "zoom-out": () => stage.zoom(1 / 1.4),
    frame: () => stage.frame(editor.points()),
    fit: () => stage.showWhole(),
    skeleton: (button) => (button.ariaPressed = String(!stage.element.classList.toggle("gg-bare"))),
    correct: () =>
      editor.change(() => {
        editor.setCorrecting(!editor.correcting);
        free.checked = editor.correcting;
        showMode(editor.correcting ? "Move each point onto its joint, then press Done." : HINT);
      }),
  };
  for (const [name, command] of Object.entries(commands)) {
    for (const button of all(root, `[data-do="${name}"]`)) button.onclick = () => command(button);
  }
  for (const { name, url } of config.examples) {
    const button = make("button", {}, make("img", { src: url, alt: `Generated example: ${name}` }));
    button.onclick = async () => open(new File([await fetchBlob(url)], name));
    part(root, "examples").append(button);
  }
  acceptFiles(root, open, borrow);
  holdToCompare(part(root, "compare"), editor);
  undoWithKeys(editor);
}

/**
 * @param {HTMLElement} root
 * @param {(file: File) => unknown} open
 * @param {(file: File) => unknown} borrow
 */
function acceptFiles(root, open, borrow) {
  /** @param {File} file */
  const openOrBorrow = (file) =>
    /\.json$/i.test(file.name) && root.dataset.state === "ready" ? borrow(file) : open(file);
  onFileChosen(part(root, "photo-input"), openOrBorrow);
  onFileChosen(part(root, "pose-input"), borrow);
  acceptDrops(root, openOrBorrow);
}

/** @param {HTMLElement} button @param {Editor} editor */
function holdToCompare(button, editor) {
  /** @param {boolean} on */
  function compare(on) {
    editor.stage.element.classList.toggle("gg-comparing", on);
    editor.stage.showOriginal(on || editor.correcting);
  }
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    compare(true);
  };
  button.onkeydown = (event) => compare(event.key === " " || event.key === "Enter");
  button.onlostpointercapture = button.onkeyup = button.onblur = () => compare(false);
}

/** @param {Editor} editor */
function undoWithKeys(editor) {
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (
      typing ||
      !editor.stage.element.offsetParent ||
      !(event.ctrlKey || event.metaKey) ||
      (key !== "z" && key !== "y")
    )
      return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) editor.redo();
    else editor.undo();
  });
}

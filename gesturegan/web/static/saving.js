/** Downloads, and the saved poses that an animation runs through. */
import { all, download, find, make, part } from "./dom.js";

/** @type {Record<string, string>} */
const ENDINGS = {
  png: "reposed.png",
  jpg: "reposed.jpg",
  hand: "hand.png",
  skeleton: "skeleton.png",
  openpose: "pose.json",
  gif: "animated.gif",
  mp4: "animated.mp4",
};

/**
 * @param {HTMLElement} root
 * @param {import("./editor.js").Editor} editor
 * @param {import("./status.js").Status} status
 * @param {Config} config
 * @returns {() => void} forgets the saved poses
 */
export function connectSaving(root, editor, status, config) {
  /** @type {Points[][]} */
  let keys = [];
  const targets = () => editor.hands.map((hand) => hand.target);

  /** @param {string} call @param {string} kind @param {() => object} fields */
  const save = (call, kind, fields = () => ({})) =>
    status.during("Making the file…", async () => {
      await editor.working;
      const stem = editor.connection.photo?.file.name.replace(/\.[^.]*$/, "");
      await download(await editor.fetchFile(call, { kind, ...fields() }), `${stem}-${ENDINGS[kind]}`);
    });

  /** @param {Points[][]} kept */
  function setKeys(kept) {
    keys = kept;
    const chips = keys.map((_key, index) => {
      const chip = make("button", { "aria-label": `Remove saved pose ${index + 1}` }, `${index + 1} ×`);
      chip.onclick = () => setKeys(keys.filter((_, other) => other !== index));
      return chip;
    });
    part(root, "keys").replaceChildren(...chips);
    find(root, '[data-do="keep"]').disabled = keys.length >= config.maxPoses;
  }

  find(root, '[data-do="download"]').onclick = () => save("export", "png");
  find(root, '[data-do="keep"]').onclick = async () => {
    await editor.working;
    setKeys([...keys, targets()]);
  };
  for (const button of all(root, "[data-export]")) button.onclick = () => save("export", button.dataset.export);
  for (const button of all(root, "[data-animate]")) {
    const fields = () => ({ keys: keys.length ? keys : [targets()], word: part(root, "word").value.trim() });
    button.onclick = () => save("animate", button.dataset.animate, fields);
  }
  return () => setKeys([]);
}

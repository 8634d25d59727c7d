/** Finding and making elements. Text always goes in as text. */

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {any}
 */
export const find = (root, selector) => root.querySelector(selector);

/**
 * @param {ParentNode} root
 * @param {string} name
 */
export const part = (root, name) => find(root, `[data-part="${name}"]`);

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {any[]}
 */
export const all = (root, selector) => [...root.querySelectorAll(selector)];

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} url */
export const fetchBlob = async (url) => (await fetch(url)).blob();

/**
 * The picture in a base64 data URL. `fetch` would take each frame of a drag through the browser's network stack.
 * @param {string} url
 */
export async function decode(url) {
  const text = atob(url.slice(url.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return createImageBitmap(new Blob([bytes]));
}

/**
 * @param {string} url
 * @param {string} name
 */
export async function download(url, name) {
  const href = URL.createObjectURL(await fetchBlob(url));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {HTMLInputElement} input @param {(file: File) => unknown} take */
export function onFileChosen(input, take) {
  input.onchange = () => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  };
}

/**
 * Take a file that is dropped or pasted anywhere, while the tab of `root` is the one shown.
 * @param {HTMLElement} root
 * @param {(file: File) => unknown} take
 */
export function acceptDrops(root, take) {
  /** @param {Event} event @param {DataTransfer | null} transfer */
  function receive(event, transfer) {
    if (!transfer?.files.length || !root.offsetParent) return;
    event.preventDefault();
    take(transfer.files[0]);
  }
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
}

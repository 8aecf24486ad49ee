/**
 * The tag with which a selector begins, if any.
 * @template {string} Selector
 * @typedef {Extract<Selector extends `${infer Tag}${"#" | "." | "["}${string}` ? Tag : Selector, keyof HTMLElementTagNameMap>} TagOf
 */

/**
 * An element that the page must have. A selector such as `dialog#question` gives it that tag's type.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} root
 * @returns {[TagOf<Selector>] extends [never] ? HTMLElement : HTMLElementTagNameMap[TagOf<Selector>]}
 */
export function find(selector, root) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {any} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, so that nothing is laid out or read out again.
 * @param {Element} element
 * @param {string | number} text
 */
export function write(element, text) {
  if (element.textContent !== `${text}`) element.textContent = `${text}`;
}

/**
 * Leaves equal children alone, since new ones would lose the focus, or a press that is under way.
 * @param {Element} element
 * @param {Element[]} children
 */
export function fill(element, children) {
  if (element.innerHTML !== children.map((child) => child.outerHTML).join(""))
    element.replaceChildren(...children);
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export const findAll = (selector, root) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {HTMLInputElement} field */
export const describeRange = ({ labels, min, max }) =>
  `${labels?.[0].textContent} must be a whole number from ${min} to ${max}.`;

/** @type {(button: HTMLElement, word: string) => void} Shows a word on a button for a moment. */
export function flash(button, word) {
  button.dataset.label ??= button.textContent;
  write(button, word);
  setTimeout(() => write(button, button.dataset.label ?? ""), 2500);
}

/**
 * Copies text and says so on the button. The clipboard needs HTTPS and consent; failing that, the text is shown.
 * @param {HTMLElement} button
 * @param {string} value
 */
export async function copy(button, value) {
  try {
    await navigator.clipboard.writeText(value);
    flash(button, "Copied");
  } catch {
    const field = document.createElement("textarea");
    Object.assign(field, { value, readOnly: true, ariaLabel: "Text to copy", className: "to-copy" });
    for (const old of findAll(".to-copy", document)) old.remove();
    button.after(field);
    field.select();
    field.addEventListener("blur", () => setTimeout(() => field.remove(), 300));
  }
}

/**
 * Fetches the style sheets that these elements name, which the page left until they were wanted.
 * @param {string} selector
 * @param {ParentNode} root
 */
export function loadSheets(selector, root) {
  for (const { dataset } of findAll(selector, root)) loadSheet(`${dataset.sheet}`);
}

/** @type {(path: string) => string} The address of one of the page's static files. */
export const assetAt = (path) => new URL(`../../${path}`, import.meta.url).pathname;

/** @type {(href: string) => Promise<boolean>} False if it cannot be had. The next call then tries again. */
export async function loadSheet(href) {
  if (document.querySelector(`link[href="${href}"]`)) return true;
  const link = document.head.appendChild(make("link", { rel: "stylesheet", href }));
  const { type } = await new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve }));
  if (type === "error") link.remove();
  return link.isConnected;
}

/** Lets the browser draw what an input changed. Unlike a timer or a frame, it also comes in a hidden tab. */
export const afterDrawing = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

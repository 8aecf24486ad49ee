/**
 * @typedef {"activate" | "flag" | "cursor" | "neighbours" | "status" | "escape" | "restart" | "undo"} Command
 * @typedef {{step: number[]} | {zoom: number} | {command: Command} | {shortcut: string}} KeyAction
 * @typedef {Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey">} KeyPress
 */

const FAR = 255;

/** @type {Record<string, number[]>} */
const STEPS = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
  a: [-1, 0],
  d: [1, 0],
  w: [0, -1],
  s: [0, 1],
  home: [-FAR, 0],
  end: [FAR, 0],
  pageup: [0, -FAR],
  pagedown: [0, FAR],
};

/** @type {Record<string, number>} */
const ZOOMS = { "+": 1, "=": 1, "-": -1, 0: 0 };

/** @type {Record<string, Command>} */
const COMMANDS = { n: "neighbours", i: "status", escape: "escape", f2: "restart", u: "undo" };

/**
 * What a key does, or null to leave it to the browser.
 * @param {KeyPress} press
 * @param {"cursor" | "control" | "none"} focus What the keyboard is on: the board's cursor, a control that
 *   it reached by itself, or neither.
 * @returns {KeyAction | null}
 */
export function readKey(press, focus) {
  if (press.ctrlKey || press.metaKey || press.altKey) return null;
  const key = press.key.toLowerCase();
  if (key in STEPS) return { step: STEPS[key] };
  if (key in ZOOMS) return { zoom: ZOOMS[key] };
  if (key in COMMANDS) return { command: COMMANDS[key] };
  if (key === "f") return { command: focus === "cursor" ? "flag" : "cursor" };
  // Other letters belong to whichever button on the screen claims them.
  if (/^[a-z]$/.test(key)) return { shortcut: key.toUpperCase() };
  if ((key !== " " && key !== "enter") || focus === "control") return null;
  if (focus === "cursor") return { command: "activate" };
  return { command: key === " " ? "restart" : "cursor" };
}

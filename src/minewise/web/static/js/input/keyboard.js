/** @import {Stage} from "../draw/stage.js" */
/** @import {Controls} from "./controls.js" */
/** @import {Command} from "./keys.js" */
import { describeNeighbours, describeStatus } from "../draw/speech.js";
import { readKey } from "./keys.js";

/**
 * Feeds the page's key presses to the controls, and shows the cursor while the keyboard is in use.
 * @param {Controls} controls
 * @param {Stage} stage
 * @param {Record<"escape" | "restart" | "undo", () => void>} game What works even while the board is hidden.
 */
export function listenToKeys(controls, stage, game) {
  const board = stage.grid.element;
  let pointerLast = false;
  addEventListener("pointerdown", () => {
    pointerLast = true;
    stage.keyboard = false;
    if (board.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
  });
  board.addEventListener("focusin", (event) => {
    stage.keyboard = true;
    stage.moveCursor(stage.grid.elements.indexOf(/** @type {HTMLElement} */ (event.target)), stage.selecting);
  });

  /** @type {Record<Command, () => void>} */
  const commands = {
    ...game,
    activate: () => controls.activate(stage.cursor),
    flag: () => controls.flag(stage.cursor),
    cursor: () => stage.focusCursor(),
    neighbours: () => stage.say(describeNeighbours(stage.session.board, stage.grid, stage.cursor)),
    status() {
      stage.say(describeStatus(stage.session.board));
      for (const report of stage.reporters) stage.say(report());
    },
  };

  addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.key === "Escape") pointerLast = false;
    const target = /** @type {HTMLElement} */ (event.target);
    if (document.querySelector(":modal") || target.closest("input, select, textarea")) return;
    // A button that the mouse left focused does not take Space, which restarts.
    const onControl =
      (!pointerLast || event.key === "Enter" || target.closest("[role=alert]")) &&
      target.closest("button, a");
    const action = readKey(event, onControl ? "control" : stage.keyboard ? "cursor" : "none");
    if (!action) return;
    if ("shortcut" in action) {
      const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(action.shortcut)}"]`);
      if (button instanceof HTMLElement && !event.repeat && !stage.covered) button.click();
      return;
    }
    event.preventDefault();
    if ("zoom" in action) return stage.viewport.zoom(action.zoom);
    if ("command" in action && event.repeat) return;
    // A hidden board takes no keys, and tells nothing.
    if (stage.covered && !("command" in action && action.command in game)) return;
    if ("step" in action) {
      stage.step(action.step);
      stage.focusCursor();
    } else {
      commands[action.command]();
    }
    pointerLast &&= !stage.keyboard;
  });
}

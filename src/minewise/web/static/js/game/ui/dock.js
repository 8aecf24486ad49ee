/** @import {GameUi} from "./game-ui.js" */
import { TOUCH } from "../../draw/fit.js";
import { find, findAll } from "../../lib/dom.js";

const BIG_SIDE = 40;

/**
 * The dock's own workings: its menu, the board's room beside it, the zoom that it remembers, and the small map.
 * @param {GameUi} ui
 */
export function connectDock(ui) {
  const { root, liveBoard } = ui;
  const opener = find("#open-menu", root);
  ui.buttons.menu = () => {
    opener.ariaExpanded = `${opener.ariaExpanded !== "true"}`;
  };
  ui.closeButtons.push(() => (opener.ariaExpanded === "true" ? opener : null));
  for (const [type, keeps] of [
    ["pointerdown", "#open-menu, #menu"],
    ["click", "#open-menu, [data-do=zoom]"],
  ]) {
    root.addEventListener(type, ({ target }) => {
      if (opener.ariaExpanded === "true" && !(/** @type {Element} */ (target).closest(keeps)))
        opener.ariaExpanded = "false";
    });
  }
  // Fitting can resize these again, which an observer may not do in the same frame.
  const observer = new ResizeObserver(() => requestAnimationFrame(() => liveBoard.fit()));
  for (const part of findAll("#panel, #notice, #advice, #jobs, #result", root)) observer.observe(part);
  connectZoom(ui);
  connectMap(ui);
}

/** @param {GameUi} ui */
function connectZoom(ui) {
  const { client, blank } = ui.game;
  const { liveBoard } = ui;
  const { viewport, settings } = liveBoard;
  const [big, key] = [find("#big", ui.root), `zoom:${blank.width}x${blank.height}`];
  // A zoom is forgotten once the player sets another size of square.
  let kept = client.readLocal(key) ?? { side: 0, setting: settings.square_px };

  function draw() {
    if (kept.setting !== settings.square_px) {
      kept = { side: -1, setting: settings.square_px };
      return viewport.zoomTo(0);
    }
    if (kept.side !== viewport.chosen) {
      kept.side = viewport.chosen;
      client.writeLocal(key, kept.side ? kept : undefined);
    }
    big.hidden = !matchMedia("(pointer: coarse)").matches || viewport.whole >= TOUCH.small;
    big.ariaPressed = `${viewport.usual >= TOUCH.small}`;
    // The pad has a button for each, and takes the switch's place.
    if (liveBoard.selecting && ui.controls.flagMode) ui.buttons["flag-mode"](find("#flag-mode", ui.root));
  }

  ui.buttons.big = () => {
    ui.notice.hidden = true;
    const { x, y } = liveBoard.grid.elements[liveBoard.cursor].getBoundingClientRect();
    viewport.zoomTo(viewport.usual >= TOUCH.small ? viewport.whole : BIG_SIDE, { x, y });
  };
  liveBoard.element.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      viewport.zoom(-Math.sign(event.deltaY) * Math.min(1, Math.abs(event.deltaY) / 40), event);
    },
    { passive: false },
  );
  viewport.zoomTo(kept.side);
  viewport.listeners.push(draw);
  draw();
  if (big.hidden || big.ariaPressed === "true" || client.readLocal("big-pointed")) return;
  client.writeLocal("big-pointed", true);
  ui.notify("Tap a small square to choose it, then Open or Flag. Or press Big squares.");
}

/** @param {GameUi} ui */
function connectMap({ root, liveBoard, listeners }) {
  /** @type {Promise<(() => void) | undefined> | undefined} */
  let loaded;
  function draw() {
    // With no network there is no map.
    if (liveBoard.viewport.scrolls)
      loaded ??= import("./map.js").then(
        ({ showMap }) => showMap(root, liveBoard),
        () => undefined,
      );
    loaded?.then((show) => show?.());
  }
  listeners.push(draw);
  // Its room is kept for it while its code is fetched.
  const keepRoom = () => find("#dock", root).classList.toggle("has-map", liveBoard.viewport.scrolls);
  liveBoard.viewport.listeners.push(keepRoom, draw);
  keepRoom();
}

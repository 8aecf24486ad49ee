/** @import {GameUi} from "../game/ui/game-ui.js" */
import { find, write } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";
import { FLAG, isOpen } from "../lib/symbols.js";

const SWEEP_MS = 900;
const PROMPT = "Choose a square. Sonar scans it and the eight around it.";
const WAITING = "The scan is waiting for the server.";

/**
 * The Sonar button: it aims a scan, and reads out what was found.
 * @param {GameUi} ui
 */
export function connectSonar({ root, game, liveBoard, controls, listeners, buttons, closeButtons, sound }) {
  const button = find("#sonar", root);
  /** @type {number | undefined} The scan that the server has yet to answer. */
  let scanned;
  let scannedIn = "";
  const isScanning = () => game.session.moves.some(({ kind }) => kind === "scan");
  /** @param {number} square */
  const patch = (square) => [square, ...game.session.board.around(square)];
  /** @param {number | undefined} square */
  const aim = (square) =>
    liveBoard.grid.tag("aimed", controls.tool && square !== undefined ? patch(square) : []);

  /** @param {boolean} aiming */
  function setAiming(aiming) {
    controls.tool = aiming ? scan : null;
    button.ariaPressed = `${aiming}`;
    aim(liveBoard.keyboard || liveBoard.selected ? liveBoard.cursor : undefined);
    drawTip();
  }

  function drawTip() {
    const tip = isScanning() && game.state.link !== "up" ? WAITING : (game.session.view.scene?.tip ?? "");
    if (tip === WAITING && find("#tip", root).textContent !== tip) liveBoard.say(tip);
    write(find("#tip", root), controls.tool ? PROMPT : tip);
  }

  /** @param {number} square */
  function scan(square) {
    setAiming(false);
    [scanned, scannedIn] = [square, game.session.view.id];
    game.move("scan", square);
    sound("sonar");
    for (const other of patch(square)) {
      liveBoard.grid.elements[other].style.setProperty(
        "--ring",
        `${liveBoard.rotation.place(other)[0] - liveBoard.rotation.place(square)[0] + 1}`,
      );
    }
    liveBoard.grid.tag("swept", patch(square));
    setTimeout(() => liveBoard.grid.tag("swept", []), SWEEP_MS);
  }

  function refuse() {
    const lack = game.session.view.sonar.charges
      ? "Open a square first."
      : "Sonar has no goes left. Open more squares to earn one.";
    if (game.playable) game.onNotice(isScanning() ? WAITING : lack);
  }

  /** @param {number} square */
  function report(square) {
    const { board, view } = game.session;
    const area = patch(square);
    const [mines, safe] = [view.sonar.mines, view.sonar.safe].map((found) =>
      board.squares(found).filter((other) => area.includes(other)),
    );
    liveBoard.say(`Sonar shows ${counted(mines.length, "mine")}.`);
    for (const mine of mines) liveBoard.say(`${liveBoard.rotation.name(mine)}.`);
    const wrong = safe.filter((other) => board.cells[other] === FLAG);
    if (wrong.length) game.onNotice(`Sonar found ${counted(wrong.length, "wrong flag")}.`);
    for (const flag of wrong) liveBoard.say(`${liveBoard.rotation.name(flag)}.`);
    liveBoard.say(`Goes left: ${view.sonar.charges}.`);
  }

  buttons.sonar = () => {
    if (button.ariaDisabled === "true") return refuse();
    setAiming(!controls.tool);
    liveBoard.say(controls.tool ? PROMPT : "Sonar put away.");
  };
  closeButtons.push(() => controls.tool && button);
  addEventListener("pointermove", (event) => aim(liveBoard.squareAt({ x: event.clientX, y: event.clientY })));
  liveBoard.grid.element.addEventListener("focusin", () => aim(liveBoard.cursor));

  listeners.push(() => {
    const { board, view } = game.session;
    const ready = game.playable && !isScanning() && view.sonar.charges && board.cells.some(isOpen);
    // Only the server counts the charges that play earns.
    write(find("#charges", root), game.serverAway ? "…" : (view.sonar.charges ?? 0));
    button.ariaDisabled = `${!ready}`;
    if (ready) drawTip();
    else setAiming(false);
    if (scanned === undefined || scannedIn !== view.id || isScanning()) return;
    report(scanned);
    scanned = undefined;
  });
}

/** @import {Screen} from "./panel.js" */
import { isOpen } from "../game/predict.js";
import { counted, find, write } from "../lib/dom.js";

const SWEEP_MS = 900;

/**
 * The Sonar button: it aims a scan, and reads out what was found.
 * @param {Screen} screen
 */
export function connectSonar({ table, stage, controls, watchers, buttons, sound }) {
  const button = find("#sonar");
  /** @type {number | undefined} The scan that the server has yet to answer. */
  let scanned;
  /** @param {number} square */
  const patch = (square) => [square, ...table.session.board.around(square)];
  /** @param {number | undefined} square */
  const aim = (square) => stage.grid.tag("aimed", controls.tool && square !== undefined ? patch(square) : []);

  /** @param {boolean} aiming */
  function setAiming(aiming) {
    controls.tool = aiming ? scan : null;
    button.ariaPressed = `${aiming}`;
    aim(stage.keyboard || stage.selected ? stage.cursor : undefined);
  }

  /** @param {number} square */
  function scan(square) {
    setAiming(false);
    scanned = square;
    table.session.move("scan", square);
    sound("sonar");
    for (const other of patch(square)) {
      stage.grid.elements[other].style.setProperty(
        "--ring",
        `${stage.facing.place(other)[0] - stage.facing.place(square)[0] + 1}`,
      );
    }
    stage.grid.tag("swept", patch(square));
    setTimeout(() => stage.grid.tag("swept", []), SWEEP_MS);
  }

  buttons.sonar = () => {
    if (button.ariaDisabled === "true") return stage.say("Sonar needs a charge, and an open square.");
    setAiming(!controls.tool);
    stage.say(controls.tool ? "Choose the middle of the scan." : "Sonar put away.");
  };
  addEventListener("pointermove", (event) => aim(stage.squareAt({ x: event.clientX, y: event.clientY })));
  stage.grid.element.addEventListener("focusin", () => aim(stage.cursor));

  watchers.push(() => {
    const { board, view, parcel, playable } = table.session;
    const ready = playable && view.sonar.charges && board.cells.some(isOpen);
    write(find("#charges"), view.sonar.charges ?? 0);
    button.ariaDisabled = `${!ready}`;
    if (!ready) setAiming(false);
    if (scanned === undefined || parcel.moves.some((move) => move.kind === "scan")) return;
    const area = patch(scanned);
    const mines = board.squares(view.sonar.mines).filter((square) => area.includes(square));
    const names = mines.map((square) => `${stage.facing.name(square)}.`);
    stage.say(
      [`Sonar shows ${counted(mines.length, "mine")}.`, ...names, `Charges: ${view.sonar.charges}.`].join(
        " ",
      ),
    );
    scanned = undefined;
  });
}

/** @import {Note} from "../draw/grid.js" */
/** @import {Screen} from "./panel.js" */
import { isOpen } from "../game/predict.js";
import { find, make, write } from "../lib/dom.js";

const POLL_MS = 50;
/** Longer than this at a held clock, and playing on would be free time. */
const STALL_MS = 300;
const URGENT_MS = 10000;

/**
 * Shows a fight, and tells the server when a time that it asked about has come.
 * @param {Screen} screen
 */
export function connectBattle({ table, stage, watchers, sound }) {
  const panel = find("#panel");
  let heldSince = 0;
  let last = { id: "", health: 0, deadline: 0, told: "" };

  stage.annotators.push(() => {
    const { board, clock } = table.session;
    const coming = board.effects.filter(
      (effect) => effect.announce_ms <= clock && board.clock < effect.from_ms,
    );
    /** @type {(squares: number[], note: Note) => [number, Note][]} */
    const note = (squares, what) => squares.map((square) => [square, what]);
    const fogged = board.under("hide").filter((square) => isOpen(board.cells[square]));
    return [
      ...note(board.squares(coming.flatMap((effect) => effect.squares)), {
        name: "target",
        words: "targeted",
      }),
      ...note(fogged, { name: "fog", words: "hidden by fog", text: "", conceals: true }),
      ...note(board.under("lock"), { name: "ice", words: "frozen" }),
    ];
  });

  /**
   * @param {string} text
   * @param {string} className
   */
  function float(text, className) {
    const figure = make("span", { className: `float ${className}`, ariaHidden: "true" }, text);
    find(className === "damage" ? ".portrait" : "[role=timer]").append(figure);
    setTimeout(() => figure.remove(), 700);
  }

  function draw() {
    const { view, clock, board } = table.session;
    const battle = view.scene?.battle;
    if (!battle) return;
    const [{ health }, { deadline }] = [battle, board];
    const percent = Math.ceil((100 * health) / battle.full_health);
    find("#health").ariaValueNow = `${percent}`;
    find("#health").style.setProperty("--left", `${percent}%`);
    write(find("#combo"), battle.combo > 1 && clock <= battle.combo_until_ms ? `Combo ${battle.combo}` : "");
    const urgent = deadline - clock <= URGENT_MS && board.status === "playing";
    if (urgent && !find("[role=timer]").classList.contains("urgent")) stage.add("Time is short.");
    find("[role=timer]").classList.toggle("urgent", urgent);

    const live = battle.effects.filter((effect) => effect.announce_ms <= clock && clock < effect.until_ms);
    const effect = live.find((other) => clock < other.from_ms) ?? live.at(-1);
    const coming = effect && clock < effect.from_ms;
    const text = effect && (coming ? effect.warning : effect.aftermath);
    const wait = coming ? ` ${Math.ceil((effect.from_ms - clock) / 1000)}…` : "";
    write(find("#tip"), text ? text + wait : (view.scene?.tip ?? ""));
    panel.dataset.mood =
      board.status === "won" ? "beaten" : effect ? (coming ? "charging" : "attacking") : "";
    panel.classList.toggle("fierce", battle.fierce);

    const told = effect ? `${effect.from_ms} ${coming}` : "";
    const before = last;
    last = { id: view.id, health, deadline, told };
    if (before.id !== view.id) return;
    if (health < before.health) float(`−${before.health - health}`, "damage");
    const gained = Math.round((deadline - before.deadline) / 1000);
    if (gained) float(gained > 0 ? `+${gained}` : `−${-gained}`, gained > 0 ? "gain" : "loss");
    if (gained < 0) stage.add(`${-gained} seconds lost.`);
    if (told === before.told) return;
    if (before.told.endsWith("true") && !told && board.status === "playing") {
      stage.add("The attack is stopped.");
      sound("life");
    }
    stage.annotate();
    if (!effect || !text) return;
    const ends = board
      .squares(coming ? effect.squares : [])
      .filter((_, index, all) => !index || index === all.length - 1);
    stage.add([text, ends.map((square) => stage.facing.name(square)).join(" to ")].join(" "));
    sound(coming ? "warning" : effect.kind === "unflag" ? "raid" : effect.kind);
  }

  function poll() {
    const { session } = table;
    const battle = session.view.scene?.battle;
    if (!session.held) heldSince = performance.now();
    if (!battle || !session.running) return;
    const { clock, board } = session;
    const times = [
      battle.plan_ms,
      board.deadline,
      ...board.effects.flatMap((effect) => [effect.from_ms, effect.until_ms]),
    ];
    if (times.some((time) => board.clock < time && time <= clock)) session.move("tick");
    if (!session.stalled && performance.now() - heldSince > STALL_MS) {
      session.stalled = true;
      session.onChange();
    }
    draw();
  }

  find("[role=timer]").ariaLabel = "Seconds left";
  watchers.push(draw);
  setInterval(poll, POLL_MS);
}

/** The start screen, and that of a mode whose size the player picks. */
/** @import {Overview} from "#api" */
/** @import {Screen} from "./types.js" */
import { Rotation } from "../draw/rotation.js";
import { find, findAll, make, write } from "../lib/dom.js";
import { counted, dayOf, percent, seconds } from "../lib/numbers.js";
import { COVERED } from "../lib/symbols.js";
import { BoardPicker } from "../modes/board-picker.js";
import { BoardPreview } from "../modes/board-preview.js";

/** @type {Screen<{overview: Overview, kept_rows?: Record<string, string[]>}>} */
export default function startScreen(root, { boot, client, outbox, settings }) {
  const picker = new BoardPicker(/** @type {HTMLFormElement} */ (find("#picker", root)), settings, draw);

  const preview = new BoardPreview(root, settings.values, (square, byKeys) =>
    picker.play(purpose() ? undefined : square, byKeys),
  );
  const waitingGame = () => boot.overview.waiting.find((game) => game.path === picker.path);
  /** What a press on the board does, where it does not open a square. */
  const purpose = () =>
    waitingGame()
      ? "Return to this game"
      : picker.path.includes("marked_start")
        ? "Start at the marked square"
        : "";
  let drawings = 0;

  async function drawBoard() {
    const [size, game, drawing] = [picker.size, waitingGame(), ++drawings];
    if (!size) return;
    const [width, height, mines] = size;
    write(find("#prompt", root), purpose() || "Pick a square to start");
    write(find("#measures", root), `${width}×${height} · ${counted(mines, "mine")}`);
    /** @param {string[]} [rows] */
    function show(rows) {
      const symbols = [...(rows?.join("") ?? COVERED.repeat(width * height))];
      preview.draw(Rotation.of({ width, height }, settings.values), symbols, purpose());
    }
    const kept = game && boot.kept_rows?.[game.id];
    if (kept) show(kept);
    const saved = game && (await client.call("GET", `games/${game.id}`).catch(() => null));
    if (drawing === drawings) show(saved?.rows ?? kept);
  }

  function draw() {
    drawBoard();
    const { waiting, best_ms: records, tallies, progress } = boot.overview;
    for (const label of findAll("[data-best]", root)) {
      const slot = picker.slot(label.dataset.best);
      const tally = tallies[slot] && `${tallies[slot].cleared} cleared`;
      const { first_open, auto_flag } = settings.values;
      const ladder = first_open === "safe" && slot.startsWith("classic/") ? `${slot}/safe-start` : slot;
      const best = (auto_flag && records[`${ladder}/auto-flag`]) || records[ladder];
      write(label, best === undefined ? (tally ?? "") : `Best ${seconds(best)}`);
    }
    for (const label of findAll("[data-progress]", root))
      write(label, progress[label.dataset.progress ?? ""] ?? "");
    write(find("#play span", root), waitingGame() ? "Continue" : "Play");
    find("#waiting", root).hidden = !waiting.length;
    const links = waiting.map(({ path, title, cleared }) => {
      const done = make("small", {}, percent(cleared));
      const ariaLabel = `Continue ${title} ${done.textContent} cleared`;
      return make("a", { href: path, className: "button", ariaLabel }, `${title} `, done);
    });
    const list = find("#waiting div", root);
    // Drawing the same links again would lose the focus, or a press that is under way.
    if (list.innerHTML !== make("div", {}, ...links).innerHTML) list.replaceChildren(...links);
  }

  /** Moves that an earlier page left behind may change what is waiting. */
  async function refresh() {
    await outbox.send();
    boot.overview = await client.call("GET", `overview?today=${dayOf()}`).catch(() => boot.overview);
    draw();
  }

  draw();
  refresh();
  new ResizeObserver(drawBoard).observe(preview.room);
  settings.onChange = draw;
  addEventListener("pageshow", (event) => event.persisted && refresh());

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    const entries = [...(event.dataTransfer?.items ?? [])].map((item) => item.webkitGetAsEntry());
    if (file) (await import("../history/dropped.js")).takeDropped(root, client, file, entries);
  });
}

/** The start screen, and that of a mode whose size the player picks. */
/** @import {Screen} from "./types.js" */
import { Rotation } from "../draw/rotation.js";
import { onChosenFiles, onPastedFiles } from "../input/files.js";
import { fill, find, findAll, make, write } from "../lib/dom.js";
import { percent, seconds } from "../lib/numbers.js";
import { measuresOf } from "../lib/sizes.js";
import { BoardPicker } from "../modes/board-picker.js";
import { BoardPreview } from "../modes/board-preview.js";
import { connectOffer } from "../modes/offer.js";

/** @type {Screen} */
export default function startScreen(root, context) {
  const { client, settings, store, takeFiles } = context;
  const page = document.documentElement.dataset;
  const hasToday = page.lead === "today";
  let drawToday = () => {};
  const picker = new BoardPicker(/** @type {HTMLFormElement} */ (find("#picker", root)), settings, draw);

  const preview = new BoardPreview(root, settings.values, (square, byKeys) =>
    picker.play(purpose() ? undefined : square, byKeys),
  );
  const waitingGame = () => store.waiting.find((game) => game.path === picker.path);
  /** What a press on the board does, where it does not open a square. */
  const purpose = () =>
    waitingGame() ? "Return to this game" : picker.path.includes("marked_start") ? "Press to play" : "";

  function drawBoard() {
    const [size, game] = [picker.size, waitingGame()];
    if (!size) return;
    const [width, height, mines] = size;
    write(find("#prompt", root), purpose() || "Pick a square to start");
    write(find("#measures", root), measuresOf(width, height, mines));
    const view = game && store.gameIn(game.slot)?.view;
    const symbols = view && view.id === game.id ? [...view.rows.join("")] : undefined;
    preview.draw(Rotation.of({ width, height }, settings.values), symbols, purpose());
  }

  function draw() {
    drawBoard();
    drawToday();
    const { cleared, data } = store;
    const { best_ms: records, tallies, progress } = data.overview;
    for (const label of findAll("[data-best]", root)) {
      const slot = picker.slot(label.dataset.best);
      const tally = tallies[slot] && `${tallies[slot].cleared} cleared`;
      const { first_open, auto_flag } = settings.values;
      const ladder = first_open === "safe" && !slot.includes("no-guess") ? `${slot}/safe-start` : slot;
      const best = (auto_flag && records[`${ladder}/auto-flag`]) || records[ladder];
      const figure = best === undefined ? (tally ?? "") : `Best time ${Math.round(best / 1000) || 1}\xa0s`;
      label.title = best === undefined ? "" : seconds(best);
      write(label, slot in cleared ? "Waiting…" : figure);
    }
    for (const card of findAll("[data-card]", root)) {
      const mode = `${card.dataset.card}`;
      const share = data.shares[mode] ?? 0;
      write(find("small", card), store.isBehind(mode) ? "Waiting to update…" : (progress[mode] ?? ""));
      for (const part of findAll("[data-from]", card))
        part.classList.toggle("reached", share > Number(part.dataset.from));
      card.querySelector("[pathLength]")?.setAttribute("stroke-dasharray", `${share} 2`);
    }
    write(find("#play span", root), waitingGame() ? "Continue" : "Play");
    // Today leads to one game of its own.
    const linked = hasToday && find("#today-daily", root).getAttribute("href");
    const waiting = store.waiting.filter(({ path }) => path !== linked);
    find("#waiting", root).hidden = !waiting.length;
    const links = waiting.map(({ path, title, cleared }) => {
      const done = make("small", {}, percent(cleared));
      const ariaLabel = `Continue ${title} ${done.textContent} cleared`;
      return make("a", { href: path, className: "button", ariaLabel }, `${title} `, done);
    });
    fill(find("#waiting div", root), links);
  }

  if (hasToday) {
    root.querySelector("#offer")?.remove();
    // Without its code, Today keeps the plain links of its markup.
    import("./today.js").then(
      (module) => {
        drawToday = module.connectToday(root, context);
        draw();
      },
      () => {},
    );
  }
  connectOffer(root, settings);
  // The offer now holds its own room, and gives it up when it is dismissed.
  if (!hasToday) page.lead = "";
  draw();
  new ResizeObserver(drawBoard).observe(preview.room);
  settings.listeners.push(draw);
  store.onChange = draw;
  if (store.data.offers_code && root.querySelector(".home"))
    import("../account/offer.js").then((module) => module.offerRecoveryCode(root, client));

  onPastedFiles(takeFiles);
  for (const field of root.querySelectorAll("input"))
    if (field.type === "file") onChosenFiles(field, takeFiles);
}

/** Fetches the figures of an ended game, for a player who has asked for the whole result. */
/** @import {GameFigures} from "#api" */
/** @import {GameUi} from "../game/ui/game-ui.js" */
import { find, make } from "../lib/dom.js";
import { drawFigures } from "./figures.js";

/** @param {GameUi} ui */
export function connectWholeResult({ game, result, listeners, settings }) {
  const panel = make("div", { className: "figures" });
  const race = make(
    "button",
    { id: "race-ghost", className: "button", hidden: true },
    "Race against this replay",
  );
  race.dataset.do = "go";
  find("#glossary", result.element).before(panel);
  find("#more", result.element).before(race);
  let askedFor = "";

  /** @param {GameFigures | null} figures */
  function show(figures) {
    panel.replaceChildren(...(figures ? drawFigures(figures) : []));
    [race.hidden, race.dataset.to] = [!figures?.ghost, figures?.ghost ?? ""];
    result.hasFigures = !!figures;
    result.fit();
  }

  async function update() {
    const { id, result: saved } = game.session.view;
    if (askedFor && askedFor !== id) {
      askedFor = "";
      show(null);
    }
    if (askedFor || !saved || !(settings.values.whole_result || result.isExpanded)) return;
    askedFor = id;
    // Without them, the short result's figures stay.
    const figures = await game.client.call("GET", `games/${id}/figures`).catch(() => null);
    if (askedFor !== id) return;
    if (!figures) askedFor = "";
    show(figures);
  }

  listeners.push(update);
  find("#more", result.element).addEventListener("click", () => setTimeout(update));
  update();
}

/** @import {ReplayFrames, Settings} from "#api" */
import { find, make, write } from "../../lib/dom.js";
import { SideBySide } from "./side-by-side.js";

/**
 * The review's card on clicks, which leads to the game and its efficient way side by side.
 * @param {HTMLElement} root
 * @param {Settings} settings
 * @param {ReplayFrames} film
 * @param {() => void} onOpen
 */
export function drawClicksLost(root, settings, film, onOpen) {
  const [card, { efficiency }] = [find("#clicks-lost", root), film];
  card.hidden = !efficiency;
  if (!efficiency) return;
  /** @type {SideBySide | undefined} It joins the page only if it is wanted. */
  let both;
  /** @param {number} part */
  const open = (part) => {
    onOpen();
    const markup = find("template#both-ways-markup", root);
    if (!both) markup.after(markup.content);
    both ??= new SideBySide(find("dialog#both-ways", root), settings, film, efficiency);
    both.open(part);
  };
  const places = efficiency.places.map(({ text, reasons }, index) => {
    const words = make("span", {}, make("b", {}, text), " ", make("small", {}, reasons[0]?.text ?? ""));
    const badge = make("i", { className: "badge" }, `${index + 1}`);
    return make("li", {}, make("button", { onclick: () => open(index + 1) }, badge, " ", words));
  });
  write(find("p", card), efficiency.text);
  find("ol", card).replaceChildren(...places);
  find("ol", card).hidden = !places.length;
  find("#watch-way", card).onclick = () => open(0);
}

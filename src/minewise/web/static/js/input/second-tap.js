/**
 * The guard against a press that was aimed at something else: the second half of a double tap, when the first
 * has put something new in its place. It covers the whole page, so no screen or dialog needs one of its own.
 */
/** @import {Point} from "../lib/types.js" */

/** How long a thing counts as new. Nobody sees it, decides and presses sooner. */
const NEW_MS = 400;
/** How far a second click or tap may fall from the first. */
const MOUSE_PX = 10;
const FINGER_PX = 28;
/** What a button does can be slow to show, so its place is looked at this often, for 20 seconds. */
const LOOK_MS = 100;
const LOOKS = 200;
const CONTROLS = "a,button,label";
const KEY = "minewise:tap";

/**
 * Ignores every press on something that has appeared or moved while the player was tapping away.
 * A fieldset is disabled meanwhile, so that it shows.
 * @type {(element: HTMLElement, ms: number) => void}
 */
export function settle(element, ms) {
  const { dataset } = element;
  const disable = (/** @type {boolean} */ isOn) =>
    element.matches("fieldset") && element.toggleAttribute("disabled", isOn);
  clearTimeout(Number(dataset.settling));
  disable(true);
  dataset.settling = `${setTimeout(() => {
    delete dataset.settling;
    disable(false);
  }, ms)}`;
}

export function guardSecondTaps() {
  /** @type {Point | undefined} Where the last press fell. */
  let place;
  /** @type {Element | null | undefined} What lay there at the last look. */
  let thing;
  let lookedAt = 0;
  let changedAt = -NEW_MS;
  let looksLeft = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let ignoring = false;

  /** A change is dated as early as it can have been, so that doubt costs no press. */
  function look() {
    const [before, element] = [thing, place && document.elementFromPoint(place.x, place.y)];
    thing = element?.closest(CONTROLS) ?? element;
    if (thing !== before) changedAt = lookedAt;
    lookedAt = performance.now();
    clearTimeout(timer);
    if (looksLeft-- > 0) timer = setTimeout(look, LOOK_MS);
  }

  /** @type {(point?: Point, looks?: number) => void} */
  function watch(point, looks = 0) {
    [place, looksLeft] = [point && { x: point.x, y: point.y }, looks];
    look();
    [changedAt, ignoring] = [-NEW_MS, false];
  }

  /** @param {PointerEvent} event */
  const isNear = ({ x, y, pointerType }) =>
    !!place && Math.hypot(x - place.x, y - place.y) < (pointerType === "mouse" ? MOUSE_PX : FINGER_PX);

  /** @type {(types: string[], hear: (event: PointerEvent & {target: Element}) => unknown) => void} */
  function on(types, hear) {
    for (const type of types) addEventListener(type, /** @type {any} */ (hear), true);
  }

  on(["pointerdown"], (event) => {
    if (isNear(event)) look();
    ignoring =
      (isNear(event) && event.timeStamp - changedAt < NEW_MS) || !!event.target.closest("[data-settling]");
    if (ignoring) event.stopImmediatePropagation();
    else watch(event);
  });
  on(["pointerup"], (event) => {
    if (ignoring) return;
    // A drag is no first tap.
    if (isNear(event)) lookedAt = event.timeStamp;
    else watch();
  });
  // After any of these, the next press is no second tap.
  on(["pointercancel", "wheel", "keydown", "race_start"], () => watch());
  // A dialog hears of a press outside it as "cancel".
  on(["mousedown", "click", "cancel"], (event) => {
    // A screen reader's press counts no clicks.
    if (event.detail === 0) ignoring = false;
    else if (ignoring) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click" && event.target.closest(CONTROLS)) watch(event, LOOKS);
  });

  // The first tap may have been on the page that led here.
  try {
    if (document.referrer && sessionStorage[KEY]) watch(JSON.parse(sessionStorage[KEY]), LOOKS);
    changedAt = lookedAt;
    delete sessionStorage[KEY];
    on(["pagehide"], () => looksLeft > 0 && sessionStorage.setItem(KEY, JSON.stringify(place)));
  } catch {
    // With storage refused, only taps within a page are known.
  }
}

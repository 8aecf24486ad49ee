/** Today's two Dailies, and the calendar. Only the browser knows the player's date. */
/** @import {Kind} from "../../store/dailies.js" */
/** @import {Screen} from "../types.js" */
import { addDays, onNewDay } from "../../lib/days.js";
import { fill, find, make, write } from "../../lib/dom.js";
import { counted, dayOf, tenths, twoDigits } from "../../lib/numbers.js";
import { share } from "../../lib/share.js";
import { DAYS_TO_EARN, Dailies, KINDS, slotOf, streakOn } from "../../store/dailies.js";

/** @type {(date: Date, options: Intl.DateTimeFormatOptions) => string} */
const format = (date, options) => date.toLocaleDateString("en-GB", options);

/** @type {(dailies: Dailies, slot: string) => string} */
function describe({ played, waiting }, slot) {
  const { cleared, on_the_day, attempts } = played.get(slot) ?? {};
  if (cleared) return on_the_day ? "Cleared" : "Cleared late";
  if (waiting.includes(slot)) return "Under way";
  return attempts ? counted(attempts, "attempt") : "Not played";
}

/** @type {(dailies: Dailies, today: string) => string} Where the player stands with the forgiven day. */
function describeSpareDay({ streaks }, today) {
  const streak = streakOn(streaks, today);
  if (!streak) return "";
  if (streak.last < addDays(today, -1))
    return "Yesterday was forgiven. Clear a board today to keep your streak.";
  const left = DAYS_TO_EARN - streak.run;
  return left > 0 ? `You earn one in ${counted(left, "more day")}.` : "You hold one now.";
}

/** @type {Screen} */
export default function calendarScreen(root, { store }) {
  let dailies = new Dailies(store);
  let month = new Date();
  let calendarKind = dailies.suggest(dayOf());

  function draw() {
    const today = dayOf();
    dailies = new Dailies(store);
    write(find("#today", root), format(new Date(), { weekday: "long", day: "numeric", month: "long" }));
    for (const kind of KINDS) drawBoard(kind, today);
    const best = [...dailies.streaks.values()].reduce((most, { length }) => Math.max(most, length), 0);
    write(find("#streak", root), streakOn(dailies.streaks, today)?.length ?? 0);
    write(find("#best-streak", root), best);
    write(find("#spare", root), describeSpareDay(dailies, today));
    drawMonth(0);
  }

  /** @type {(kind: Kind, today: string) => void} */
  function drawBoard(kind, today) {
    const [row, slot] = [find(`#${kind}`, root), slotOf(kind, today)];
    const [board, played] = [dailies.boards[slot], dailies.played.get(slot)];
    write(find(".measures", row), board ? `${dailies.difficultyOf(slot)} · ${board.measures}` : "\xa0");
    // A win that the server has not heard of may be a new best.
    const best = board?.best_ms && !(slot in store.cleared) ? ` · Best time ${tenths(board.best_ms)}` : "";
    const isNew = kind === "quick" && ![...dailies.played.keys()].length;
    write(find(".state", row), isNew ? "New here? Start with this one." : describe(dailies, slot) + best);
    const [play, button] = [find("a", row), find("button", row)];
    play.href = `/${slot}`;
    write(play, dailies.waiting.includes(slot) ? "Continue" : played?.attempts ? "Play again" : "Play");
    play.classList.toggle("primary", kind === dailies.suggest(today) && !played?.cleared);
    button.hidden = !played?.share;
    button.onclick = () => share(button, played?.share, play.href);
  }

  /** @type {(day: string) => string} The class that the calendar's key explains. */
  function markOf(day) {
    const streak = dailies.streaks.get(day);
    if (streak?.last === day) return "on-the-day";
    if (streak && day < dayOf()) return "forgiven";
    const played = dailies.played.get(slotOf(calendarKind, day));
    return played?.cleared ? "cleared" : played?.attempts ? "tried" : "";
  }

  /** @param {Date} date */
  function makeDay(date) {
    const [day, today] = [dayOf(date), dayOf()];
    if (day > today) return make("span", {}, `${date.getDate()}`);
    const [slot, className] = [slotOf(calendarKind, day), markOf(day)];
    const part = { "on-the-day": ", in a streak", forgiven: ", forgiven" }[className] ?? "";
    const ariaLabel = `${format(date, { day: "numeric", month: "long" })}: ${describe(dailies, slot)}${part}`;
    const ariaCurrent = day === today ? "date" : null;
    return make("a", { href: `/${slot}`, className, ariaLabel, ariaCurrent }, `${date.getDate()}`);
  }

  /** @param {number} months How far to turn the calendar first. */
  function drawMonth(months) {
    const [year, number] = [month.getFullYear(), month.getMonth() + months];
    // Noon, because a change of clocks can skip midnight.
    const dates = Array.from(
      { length: new Date(year, number + 1, 0, 12).getDate() },
      (_, index) => new Date(year, number, index + 1, 12),
    );
    month = dates[0];
    write(find("#month", root), format(month, { month: "long", year: "numeric" }));
    find("#earlier", root).toggleAttribute("disabled", dayOf(month) <= store.data.hubs.daily.first_day);
    find("#later", root).toggleAttribute("disabled", dayOf(dates[dates.length - 1]) >= dayOf());
    const heads = [..."MTWTFSS"].map((letter) => make("small", { ariaHidden: "true" }, letter));
    const days = dates.map(makeDay);
    days[0].style.gridColumn = `${month.getDay() || 7}`;
    fill(find("#days", root), [...heads, ...days]);
  }

  function countDown() {
    const now = new Date();
    // Counted to the next local midnight, since a day can have 23 or 25 hours.
    const left = Math.ceil((+new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1) - +now) / 1000);
    const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
    write(find("#next", root), twoDigits(...parts).join(":"));
  }

  for (const kind of KINDS) {
    const choice = /** @type {HTMLInputElement} */ (find(`[value=${kind}]`, root));
    choice.checked = kind === calendarKind;
    choice.onchange = () => {
      calendarKind = kind;
      drawMonth(0);
    };
  }
  find("#earlier", root).addEventListener("click", () => drawMonth(-1));
  find("#later", root).addEventListener("click", () => drawMonth(1));
  store.onChange = draw;
  onNewDay(() => {
    month = new Date();
    draw();
    store.refresh();
  });
  setInterval(countDown, 1000);
  countDown();
  draw();
}

/** The Daily calendar. Only the browser knows the player's date. */
/** @import {Calendar} from "#api" */
/** @import {Store} from "../store/store.js" */
/** @import {Screen} from "./types.js" */
import { copy, fill, find, make, write } from "../lib/dom.js";
import { counted, dayOf, tenths, twoDigits } from "../lib/numbers.js";

/** @type {(date: Date, options: Intl.DateTimeFormatOptions) => string} */
const format = (date, options) => date.toLocaleDateString("en-GB", options);

/**
 * @param {Calendar} calendar
 * @param {string} key
 */
function describe({ days, waiting }, key) {
  const day = days[key];
  if (day?.cleared) return day.on_the_day ? "cleared" : "cleared on another day";
  if (waiting.includes(key)) return "under way";
  return day ? counted(day.attempts, "attempt") : "not played";
}

/**
 * The server's calendar, with the days that have been played on this device since.
 * @param {Store} store
 * @returns {Calendar}
 */
function readCalendar({ client, data, cleared, waiting }) {
  const days = { ...data.hubs.daily.days };
  /** @type {(slots: string[], start?: string) => string[]} */
  const datesIn = (slots, start = "daily/") =>
    slots.filter((slot) => slot.startsWith(start)).map((slot) => slot.slice(start.length));
  for (const key of datesIn(client.listLocal("attempts:"), "attempts:daily/"))
    days[key] = { ...days[key], attempts: client.readLocal(`attempts:daily/${key}`) };
  for (const key of datesIn(Object.keys(cleared))) {
    const on_the_day = days[key]?.on_the_day || cleared[`daily/${key}`] === key;
    days[key] = { ...days[key], cleared: true, on_the_day };
  }
  const size = data.today === dayOf() ? data.hubs.daily.size : "";
  return { ...data.hubs.daily, days, size, waiting: datesIn(waiting.map(({ slot }) => slot)) };
}

/** @type {Screen} */
export default function dailyScreen(root, { store }) {
  const shown = { today: "", month: new Date(), calendar: readCalendar(store) };

  function draw() {
    const [now, calendar, isBehind] = [new Date(), readCalendar(store), store.isBehind("daily")];
    if (shown.today !== dayOf(now)) shown.month = now;
    Object.assign(shown, { today: dayOf(now), calendar });
    find("#play", root).setAttribute("href", `/daily/${shown.today}`);
    write(find("#today", root), format(now, { weekday: "long", day: "numeric", month: "long" }));
    write(find("#weekday", root), `Best ${format(now, { weekday: "long" })}`);
    const day = calendar.days[shown.today];
    write(find("#size", root), [calendar.size, describe(calendar, shown.today)].filter(Boolean).join(" · "));
    const best = calendar.best_ms === null ? "–" : tenths(calendar.best_ms);
    const figures = { streak: calendar.current_streak, "best-streak": calendar.best_streak, best };
    for (const [id, figure] of Object.entries(figures)) write(find(`#${id}`, root), isBehind ? "…" : figure);
    find("#behind", root).hidden = !isBehind;
    const action = calendar.waiting.includes(shown.today) ? "Continue" : day ? "Play again" : "Play";
    write(find("#play span", root), action);
    find("#copy", root).hidden = !day?.share;
    find("#copy", root).onclick = () =>
      copy(find("#copy", root), `${day.share}\n${location.origin}/daily/${shown.today}`);
    drawMonth(0);
  }

  /** @param {number} months How far to turn the calendar first. */
  function drawMonth(months) {
    const { calendar, today } = shown;
    const [year, month] = [shown.month.getFullYear(), shown.month.getMonth() + months];
    // Noon, because a change of clocks can skip midnight.
    const dates = Array.from(
      { length: new Date(year, month + 1, 0, 12).getDate() },
      (_, index) => new Date(year, month, index + 1, 12),
    );
    shown.month = dates[0];
    write(find("#month", root), format(dates[0], { month: "long", year: "numeric" }));
    find("#earlier", root).toggleAttribute("disabled", dayOf(dates[0]) <= calendar.first_day);
    find("#later", root).toggleAttribute("disabled", dayOf(dates[dates.length - 1]) >= today);
    const heads = [..."MTWTFSS"].map((letter) => make("small", { ariaHidden: "true" }, letter));
    const days = dates.map((date) => {
      const key = dayOf(date);
      if (key > today) return make("span", {}, `${date.getDate()}`);
      const day = calendar.days[key];
      const className = day?.on_the_day ? "on-the-day" : day?.cleared ? "cleared" : day ? "tried" : "";
      const ariaLabel = `${format(date, { day: "numeric", month: "long" })}: ${describe(calendar, key)}`;
      const ariaCurrent = key === today ? "date" : null;
      return make("a", { href: `/daily/${key}`, className, ariaLabel, ariaCurrent }, `${date.getDate()}`);
    });
    days[0].style.gridColumn = `${dates[0].getDay() || 7}`;
    fill(find("#days", root), [...heads, ...days]);
  }

  function tick() {
    const now = new Date();
    if (dayOf(now) !== shown.today) {
      draw();
      store.refresh();
    }
    // Counted to the next local midnight, since a day can have 23 or 25 hours.
    const left = Math.ceil((+new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1) - +now) / 1000);
    const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
    write(find("#next", root), twoDigits(...parts).join(":"));
  }

  find("#earlier", root).addEventListener("click", () => drawMonth(-1));
  find("#later", root).addEventListener("click", () => drawMonth(1));
  store.onChange = draw;
  setInterval(tick, 1000);
  tick();
}

/** Draws a group's tables and its lists of races. */
/** @import {DailyTable, GroupTables, GroupView, RaceView, Score} from "#api" */
/** @import {Person} from "./people.js" */
import { fill, find, make, write } from "../lib/dom.js";
import { counted, ordinal } from "../lib/numbers.js";
import { faceOf, nameOf, raceTime } from "./people.js";

/** @type {(person: Person, you: string, place: number | "", ...rest: (Node | string)[]) => HTMLElement} */
export function makeRow(person, you, place, ...rest) {
  const rank = make("b", { className: "rank" }, `${place}`);
  const row = make(
    "li",
    { className: person.id === you ? "you" : "" },
    rank,
    faceOf(person),
    nameOf(person),
    ...rest,
  );
  row.dataset.place = `${place}`;
  return row;
}

/** @param {string} text */
const figure = (text) => make("span", { className: "figure" }, text);

/** @type {(root: HTMLElement, group: GroupView, daily: DailyTable) => void} */
export function drawDaily(root, { id, you }, { day, rows, others, can_watch }) {
  const streak = (/** @type {number} */ days) =>
    days
      ? make(
          "span",
          {
            className: "streak",
            role: "img",
            ariaLabel: `Streak: ${counted(days, "day")}`,
            title: "Days in a row",
          },
          `${days}`,
        )
      : "";
  /** @type {(person: Person, text: string) => HTMLElement} */
  const result = (person, text) =>
    can_watch
      ? make(
          "a",
          {
            className: "figure watch",
            href: `/groups/${id}/daily/${day}/replays/${person.id}`,
            ariaLabel: `${text}, watch ${person.name}`,
          },
          text,
        )
      : figure(text);
  const placeOf = (/** @type {number} */ time) => rows.findIndex((row) => row.time_ms === time) + 1;
  fill(find("#daily", root), [
    ...rows.map((row) =>
      makeRow(row, you, placeOf(row.time_ms), streak(row.streak), result(row, raceTime(row.time_ms))),
    ),
    ...others.map((row) =>
      makeRow(row, you, "", streak(row.streak), row.is_cleared ? result(row, "Cleared") : figure("Not yet")),
    ),
  ]);
  Object.assign(find("#play-daily", root), { href: `/daily/${day}`, hidden: can_watch });
  const replays = can_watch ? "Press a time to watch it." : "Clear it to watch the others.";
  write(
    find("#daily-note", root),
    `Only a first try with no hints gets a place. The flame counts days in a row. ${replays}`,
  );
}

/** @type {(root: HTMLElement, group: GroupView, tables: GroupTables) => void} */
export function drawTables(root, { you }, { week, best_ms, ratings }) {
  /** @type {(selector: string, scores: Score[], words: (value: number) => string) => void} */
  function draw(selector, scores, words) {
    const placeOf = (/** @type {Score} */ { value }) =>
      scores.findIndex((score) => score.value === value) + 1;
    const rows = scores.map((score) => makeRow(score, you, placeOf(score), figure(words(score.value))));
    fill(find(selector, root), rows);
  }
  draw("#week", week, (points) => counted(points, "point"));
  draw("#ratings", ratings, String);
  const size = find("select#best-size", root);
  if (!size.length) {
    const most = Math.max(...best_ms.map(({ rows }) => rows.length));
    size.append(...best_ms.map(({ title }) => new Option(title)));
    size.selectedIndex = best_ms.findIndex(({ rows }) => rows.length === most);
  }
  const drawBest = () => draw("#best", best_ms[size.selectedIndex].rows, raceTime);
  size.onchange = drawBest;
  drawBest();
}

/** @type {(group: GroupView, race: RaceView) => HTMLElement} */
export function linkToRace({ id, you }, race) {
  const { phase, kind, entered, racers } = race;
  const mine = racers.find((racer) => racer.id === you);
  const place = mine?.place ? ` · you ${phase === "over" ? "came" : "are"} ${ordinal(mine.place)}` : "";
  const when = new Date(race.closes_ms).toLocaleDateString([], { day: "numeric", month: "short" });
  const state =
    phase === "over" ? when : kind === "live" ? "Live" : `Open for ${timeLeft(race.closes_ms - race.now_ms)}`;
  const words = make(
    "span",
    {},
    make("b", {}, race.title),
    make("small", {}, `${state} · ${counted(entered, "racer")}${place}`),
  );
  const link = make("a", { href: `/groups/${id}/races/${race.id}` }, words);
  const [first] = racers;
  const canRace = !mine || mine.status === "waiting" || mine.status === "racing";
  const inLobby = mine ? "Joined" : "Join";
  if (phase !== "over")
    link.append(make("mark", {}, !canRace ? "Watch" : phase === "lobby" ? inLobby : "Race"));
  else if (first?.place)
    link.append(make("span", { className: "winner", title: "Winner" }, faceOf(first), nameOf(first)));
  return make("li", {}, link);
}

/** @param {number} ms */
export function timeLeft(ms) {
  const minutes = Math.ceil(ms / 60_000);
  return minutes < 90 ? counted(minutes, "minute") : counted(Math.round(minutes / 60), "hour");
}

/** The player's own mistakes, as puzzles. Those that are due are kept in the browser too. */
/** @import {MistakeView} from "#api" */
/** @import {Activity, Training} from "./types.js" */
import { make } from "../lib/dom.js";
import { counted } from "../lib/numbers.js";

const KEY = "training:mistakes";
const HOUR_MS = 3_600_000;

/**
 * The mistakes that are due, or all of one game's. Null if the server is needed, and is away.
 * @param {Training} training
 * @param {string} [game]
 * @returns {Promise<MistakeView[] | null>}
 */
export async function loadMistakes({ client, records }, game) {
  const isCurrent = await records.sync();
  if (isCurrent) await records.study(game);
  const query = game ? `?game=${encodeURIComponent(game)}` : "";
  const fresh = isCurrent && (await client.call("GET", `training/mistakes${query}`).catch(() => null));
  if (fresh && !game) client.writeLocal(KEY, fresh);
  return fresh || (game ? null : client.readLocal(KEY));
}

/** @param {number} moment */
export function describeWait(moment) {
  const hours = (moment - Date.now()) / HOUR_MS;
  if (hours < 1) return `in ${counted(Math.max(1, Math.round(hours * 60)), "minute")}`;
  return hours < 20
    ? `in ${counted(Math.round(hours), "hour")}`
    : `in ${counted(Math.round(hours / 24), "day")}`;
}

/** @param {MistakeView} mistake */
function describe({ lost_game: lost, waited_ms: waited, made_ms: made, is_own: isOwn, games }) {
  const day = new Date(made).toLocaleDateString([], { month: "long", day: "numeric" });
  const pause = `This held you up for ${counted(Math.round(waited / 1000), "second")} on ${day}.`;
  const cost = lost ? `This lost you a game on ${day}.` : waited ? pause : `You missed this on ${day}.`;
  const again = games > 1 ? ` It has come up in ${games} games.` : "";
  return `${cost}${again} ${isOwn ? "It is part of your board, turned or mirrored." : "The board is new, but the idea is the same."}`;
}

/** @type {Activity} */
export async function practiseMistakes(drill, training, game) {
  const { client, records, standing, titleOf } = training;
  drill.name("Your mistakes");
  drill.tell("plain", "Looking through your games…");
  const load = () => loadMistakes(training, game || undefined);
  const mistakes = await drill.obtain(load, "Finding your mistakes needs a connection.");
  for (const [number, { id, puzzle }] of mistakes.entries()) {
    drill.name("Your mistakes");
    drill.score(make("b", {}, `${number + 1} of ${mistakes.length}`));
    const attempt = await drill.ask(puzzle, describe(mistakes[number]));
    const quickly = attempt.ms <= puzzle.quick_ms;
    records.add({ kind: "mistake", mistake: id, solved: attempt.solved, quickly });
    /** @type {MistakeView[]} */
    const kept = client.readLocal(KEY) ?? [];
    client.writeLocal(
      KEY,
      kept.filter((other) => other.id !== id),
    );
    drill.name("Your mistakes", titleOf(puzzle.theme));
    const praise = quickly ? "That was quick." : "It will come back until you see it at a glance.";
    await drill.conclude(attempt, praise, number + 1 < mistakes.length ? "Next puzzle" : "Finish");
  }

  const isCurrent = await records.sync();
  const { mistakes_due: due, next_due_ms: next } = standing();
  const isMore = isCurrent && due > 0;
  const later = next
    ? `The next comes back ${describeWait(next)}.`
    : "When a game goes wrong, that moment comes here as a puzzle.";
  drill.name("Your mistakes");
  drill.score();
  drill.present("tick");
  drill.tell(
    "right",
    isMore ? "Done" : "Nothing to practise now",
    isMore ? `Your games have ${counted(due, "more puzzle")} for you.` : later,
  );
  const choice = await drill.offer("All training", isMore ? "Go on" : "Play a game");
  if (choice === "Play a game") location.assign("/");
  return choice === "Go on" ? "mistakes" : "";
}

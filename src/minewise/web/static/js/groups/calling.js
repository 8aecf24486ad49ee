/** Brings a racer from any page of their group to the start of the live race that they entered. */
/** @import {Client} from "../sync/client.js" */
/** @import {SettingsStore} from "../sync/settings.js" */
/** @import {Outline} from "./live.js" */
import { SoundPlayer } from "../draw/sound.js";
import { make } from "../lib/dom.js";
import { COUNTDOWN_SOUNDS, Countdown } from "./countdown.js";

/** The key of the race in whose lobby this device last waited. */
export const LOBBY_KEY = "lobby";
/** Ends the address of a board to which another device has the better claim. */
export const STANDING_BY = "#standing-by";

/**
 * A hidden tab counts down aloud and in its title, and goes once it is in view. Were it to go at once, it
 * would take the game from a tab that the racer can see, or keep a whole race waiting for someone who has left.
 * @param {Client} client
 * @param {SettingsStore} settings
 * @param {string} groupId
 * @returns {(race: Outline | undefined, nowMs: number) => void} To be told which race calls, if any.
 */
export function connectCalls(client, settings, groupId) {
  const usualTitle = document.title;
  const speaker = Object.assign(new SoundPlayer(), { sounds: COUNTDOWN_SOUNDS });
  /** @type {Countdown | undefined} */
  let countdown;
  let hasLeft = false;
  addEventListener("pageshow", (event) => {
    if (event.persisted) hasLeft = false;
  });

  return (race, nowMs) => {
    if (!race?.starts_ms) {
      if (countdown) document.title = usualTitle;
      countdown?.stop();
      countdown = undefined;
    } else if (document.hidden) {
      countdown ??= new Countdown(make("b"), (seconds) => {
        document.title = seconds ? `🏁 Your race starts in ${seconds}` : "🏁 Go! Your race has started";
        if (settings.values.sound) speaker.play(seconds ? "count" : "go");
      });
      countdown.set(race.starts_ms - nowMs);
    } else if (!hasLeft) {
      hasLeft = true;
      const claim = client.readLocal(LOBBY_KEY) === race.id ? "" : STANDING_BY;
      location.assign(`/groups/${groupId}/races/${race.id}/play${claim}`);
    }
  };
}

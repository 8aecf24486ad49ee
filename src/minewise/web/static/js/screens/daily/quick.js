/** Leads on to today's quick Daily. Only the browser knows the player's date. */
import { dayOf } from "../../lib/numbers.js";

export default function quickScreen() {
  location.replace(`/daily/quick/${dayOf()}`);
}

/** Clearing what a device keeps of a player who has gone. */
import { Client, DEVICE } from "../sync/client.js";
import { UNSENT } from "../sync/parcels.js";

/**
 * @param {Client} client
 * @param {RegExp} [spared] The keys to leave of the player's share of storage.
 */
export function forget(client, spared) {
  if (client.ownsDevice) client.writeLocal("owner", undefined, DEVICE);
  for (const key of client.listLocal("")) if (!spared?.test(key)) client.writeLocal(key);
}

/** @param {Client} client What is unsent waits for a player who was signed out to come back. */
export const forgetSaved = (client) => forget(client, UNSENT);

/** @type {(client: Client) => void} Forgets whoever last had the device, but for what is unsent. */
export function forgetOwner(client) {
  const owner = client.readLocal("owner", DEVICE);
  if (owner) forgetSaved(new Client(owner));
}

/** @type {(client: Client) => void} Has the next pages say that the device was signed out. */
export function noteLostPlayer(client) {
  forgetOwner(client);
  client.writeLocal("owner", { install: client.install }, DEVICE);
}

/** @type {(client: Client) => void} The server no longer takes the device for this client's player. */
export function signOut(client) {
  // A player who left in another tab no longer owns the device.
  if (client.ownsDevice) noteLostPlayer(client);
  else forgetSaved(client);
}

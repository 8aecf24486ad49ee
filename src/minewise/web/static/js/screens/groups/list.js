/** A player's groups, and making one. */
/** @import {Screen} from "../types.js" */
import { onSubmit } from "../../account/actions.js";
import { find } from "../../lib/dom.js";
import { leaveFor } from "../../lib/leaving.js";

/** @type {Screen} */
export default function groupsScreen(root, { client }) {
  onSubmit(find("#making", root), async (fields) => {
    await leaveFor(`/groups/${(await client.call("POST", "groups", fields)).id}`);
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

/** @import {GroupView, MemberView} from "#api" */
/** @import {Client} from "../sync/client.js" */
/** @import {Ticket} from "./invitation.js" */
import { attempt, onSubmit } from "../account/actions.js";
import { find, findAll, make } from "../lib/dom.js";
import { leaveFor } from "../lib/leaving.js";
import { confirm } from "./dialogs.js";
import { quote } from "./people.js";
import { makeRow } from "./tables.js";

/**
 * The Members dialog, and what else only an owner can do. The group's stream brings each change back.
 * @param {HTMLElement} root
 * @param {Client} client
 * @param {string} path
 * @param {Ticket} ticket
 * @param {(step: () => Promise<unknown>) => Promise<void>} leaving Runs a step by which the player leaves.
 * @returns {(group: GroupView) => void} Draws it.
 */
export function connectManaging(root, client, path, ticket, leaving) {
  const hiding = find("input#hiding", root);

  /** @type {(button: HTMLElement, question: string, action: string, step: () => Promise<unknown>) => HTMLElement} */
  function askFirst(button, question, action, step) {
    button.onclick = async () => {
      const place = /** @type {HTMLElement} */ (button.closest("section, dialog"));
      if (await confirm(root, question, action)) attempt(place, step);
    };
    return button;
  }

  /** @param {MemberView} member */
  function ownersButtons({ id, name }) {
    const button = (/** @type {string} */ text) =>
      make("button", { className: "button", ariaLabel: `${text}: ${name}` }, text);
    return [
      askFirst(
        button("Make owner"),
        `Make ${quote(name)} the owner? You will be an ordinary member.`,
        "Make owner",
        () => client.fetch("PUT", `${path}/owner`, { member: id }),
      ),
      askFirst(
        button("Remove"),
        `Remove ${quote(name)}? The group gets a new invitation, so that they cannot come back with the old one.`,
        "Remove",
        () => client.fetch("DELETE", `${path}/members/${id}`),
      ),
    ];
  }

  const depart = (/** @type {string} */ route) => async () => {
    await leaving(() => client.fetch("DELETE", route));
    await leaveFor("/groups", "replace");
  };
  askFirst(
    find("#leave", root),
    "Leave the group? Links to your races will stop working, and you will need an invitation to come back. If you own it, it passes to its earliest member.",
    "Leave",
    depart(`${path}/me`),
  );
  askFirst(
    find("#delete", root),
    "Delete the group and all its races, for everyone and for good?",
    "Delete",
    depart(path),
  );
  askFirst(
    find("#renew", root),
    "Make a new invitation? The old link and code will stop working.",
    "Make a new one",
    () => ticket.renew(),
  );
  for (const [form, route] of [
    ["#my-name", `${path}/me`],
    ["#group-name", path],
  ])
    onSubmit(find(form, root), (fields, tell) =>
      client.fetch("PATCH", route, fields).then(() => tell("Saved.")),
    );
  hiding.onchange = () =>
    attempt(hiding, () =>
      client.fetch("PATCH", `${path}/me`, { hides_figures: hiding.checked }).catch((error) => {
        hiding.checked = !hiding.checked;
        throw error;
      }),
    );

  let drawn = "";
  return (group) => {
    if (drawn === JSON.stringify(group)) return;
    drawn = JSON.stringify(group);
    const me = /** @type {MemberView} */ (group.members.find(({ id }) => id === group.you));
    for (const part of findAll("[data-owner]", root)) part.hidden = !me.is_owner;
    // As the default, so that what is being typed stays.
    find("#my-name input", root).setAttribute("value", me.name);
    find("#group-name input", root).setAttribute("value", group.name);
    hiding.checked = me.hides_figures;
    const extras = (/** @type {MemberView} */ member) =>
      member.is_owner
        ? make("mark", {}, "Owner")
        : me.is_owner
          ? make("div", { className: "row" }, ...ownersButtons(member))
          : "";
    find("#members", root).replaceChildren(
      ...group.members.map((member) => makeRow(member, group.you, "", extras(member))),
    );
  };
}

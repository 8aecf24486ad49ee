/** Analyse. The address holds the position, so it can be shared and reloaded. With none, it asks for one. */
/** @import {OpenedFile} from "#api" */
/** @import {Draft} from "../analysis/draft.js" */
/** @import {Screen} from "./types.js" */
import { draftOfLink, draftOfSighting } from "../analysis/draft.js";
import { connectPassingOn } from "../analysis/passing-on.js";
import { Study } from "../analysis/study.js";
import { connectWays, openShared } from "../analysis/ways.js";
import { unpackPicture } from "../coach/picture.js";
import { Inbox } from "../history/inbox.js";
import { find, write } from "../lib/dom.js";
import { explain } from "../sync/client.js";
import { takeOpenedPosition } from "../sync/files.js";

const PATH = "/analysis";
const NOT_KEPT = "The picture is not kept. This is what was read from it, with any doubted square hidden.";

/** @type {Screen<{}, Promise<void>>} */
export default async function analysisScreen(root, context) {
  const { client, settings } = context;
  if (location.pathname !== PATH && location.hash)
    return location.replace(`/board/${encodeURIComponent(location.hash.slice(1))}`);
  const [asked, brought] = [new URLSearchParams(location.search), takeOpenedPosition()];
  history.replaceState(history.state, "", PATH + location.hash);

  const [ways, trouble] = [find("#ways", root), find("#trouble", root)];
  const study = new Study(find("#study", root), client, settings.values);
  study.onAddress = (path) => history.replaceState({ wasPicture: study.draft.isSeen }, "", path);
  connectPassingOn(find("#passing-on", root), study);
  const inbox = new Inbox(client, settings);
  context.takeFiles = (files, entries) => inbox.take(files, entries);
  /** Counts what was asked to be shown, so that a slow one cannot come after a later one. */
  let turn = 0;

  /** @type {(draft?: Draft, source?: Parameters<Study["open"]>[1]) => void} With no draft, the question. */
  function show(draft, source) {
    turn++;
    write(trouble, "");
    ways.hidden = !!draft;
    if (draft) study.open(draft, source);
    else study.close();
    scrollTo(0, 0);
    if (!draft) find("#question-title", root).focus({ preventScroll: true });
  }

  /** @param {string} [note] How the position was read. */
  async function showAddress(note = history.state?.wasPicture ? NOT_KEPT : "") {
    const [code, mine] = [location.hash.slice(1), ++turn];
    if (!code) return show();
    // While this position is fetched, the last one must not write its address over it.
    study.close();
    try {
      const position = await client.call("GET", `links/position?code=${encodeURIComponent(code)}`);
      if (mine === turn) show(draftOfLink(position), { note });
    } catch (error) {
      if (mine !== turn) return;
      show();
      write(trouble, explain(error));
    }
  }

  /** @type {(opened: OpenedFile, picture?: HTMLCanvasElement) => void} */
  function showOpened({ sighting, warning }, picture) {
    if (sighting) show(draftOfSighting(sighting), { picture });
    else showAddress(warning);
  }

  inbox.opener.onPosition = (opened, picture) => {
    history.pushState(null, "", opened.path);
    showOpened(opened, picture);
  };
  connectWays(ways, inbox, (draft) => {
    inbox.opener.close();
    history.pushState(null, "", PATH);
    show(draft);
  });
  find("#start-over", root).onclick = (event) => {
    event.preventDefault();
    history.pushState(null, "", PATH);
    show();
  };
  addEventListener("popstate", () => {
    inbox.opener.close();
    showAddress();
  });

  if (!brought) showAddress();
  else showOpened(brought.opened, brought.picture ? await unpackPicture(brought.picture) : undefined);
  if (asked.has("shared")) openShared(`${asked.get("shared")}`, inbox.opener);
  if (asked.has("import")) find("#files", root).scrollIntoView();
}

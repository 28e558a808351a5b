/** The game on a static site: stored in the browser, in one tab at a time, and playable offline. */

/** @import {Ask, Listener} from "../types.js" */
/** @import {FromTable} from "./messages.js" */

import { App } from "../app.js";
import { drawCurtain } from "../dom.js";
import { look, say } from "../look.js";
import { keepOffline } from "./offline.js";
import { WorkerLine } from "./worker-line.js";

// Several sites can share a host, and each has games of its own.
const NAME = `spidercore ${new URL("..", import.meta.url).pathname}`;

/** @param {(ask: Ask) => void} begin */
export function openSite(begin) {
  const otherTabs = new BroadcastChannel(NAME);

  /** @param {Listener} listener */
  function connect(listener) {
    const line = new WorkerLine(listener, hear);
    line.tell({ kind: "open", name: NAME });

    /** @param {FromTable} message */
    function hear(message) {
      if (message.kind === "notStored") listener.warn(say("notStored"));
      if (message.kind === "taken") giveWay(line);
      if (message.kind === "failed") {
        line.stop();
        const why = message.text.trim().split("\n").at(-1);
        drawCurtain(`The game could not run in this browser. ${why}`, { label: "Try again", run: reload });
      }
    }

    otherTabs.onmessage = () => look && giveWay(line);
    return line;
  }

  new App(connect, (ask) => {
    otherTabs.postMessage("opened");
    begin(ask);
    keepOffline();
  });
}

/** @param {WorkerLine} line */
function giveWay(line) {
  line.stop();
  if (look) drawCurtain(say("taken"), { label: say("playHere"), run: reload });
  else drawCurtain("The game is now open in another tab.", { label: "Play here", run: reload });
}

function reload() {
  location.reload();
}

// This file handles the two kinds of arrival in a work that the GM's upkeep cannot detect for itself: a token that an
// undo brings back, and a token that enters while no GM is connected.
import { enqueue } from "../../commands/transport/queue.js";
import { isUndo } from "../../foundry/history.js";
import { idOf } from "../../foundry/ids.js";
import { getTokenPlacement, type Placement } from "../../foundry/tokens.js";
import { isWall } from "../../rules/works/plan.js";
import { listWorksNear } from "../../state/nearby.js";
import { recordEnteringOnToken, restoreArrival } from "../../state/works/arrivals.js";
import { findPresence } from "../../state/works/presence.js";
import type { Work } from "../../state/works/work.js";
import { findWork } from "../../state/works/works.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/** Lists the works that a token is currently in, and was not in at `origin`. */
function listEnteredWorks(token: TokenDocument, origin?: Placement): Work[] {
  return listWorksNear(token).filter(
    (work) =>
      !isWall(work.plan) &&
      findPresence(work, token, getTokenPlacement(token)) &&
      !(origin && findPresence(work, token, origin)),
  );
}

function restoreArrivalsAfterUndo(token: TokenDocument, origin?: Placement): void {
  if (!game.user.isActiveGM) return;
  for (const { scene, id } of listEnteredWorks(token, origin)) {
    ignoreRefusal(
      enqueue(async () => {
        const work = findWork(scene, id);
        if (work) await restoreArrival(work, idOf(token));
      }),
    );
  }
}

export function watchArrivals(): void {
  Hooks.on("moveToken", (token, { origin }, options, user) => {
    if (isUndo(options)) restoreArrivalsAfterUndo(token, origin);
    else if (user === game.user && !game.users.activeGM) {
      for (const work of listEnteredWorks(token, origin)) ignoreRefusal(recordEnteringOnToken(work, token));
    }
  });
  Hooks.on("createToken", (token, options) => {
    if (isUndo(options)) restoreArrivalsAfterUndo(token);
  });
}

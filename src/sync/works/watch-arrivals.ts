// This file handles the two kinds of arrival in a work that the GM's upkeep cannot detect for itself: a token that an
// undo brings back, and a token that enters while no GM is connected.
import { enqueue } from "../../commands/transport/queue.js";
import { isUndo } from "../../foundry/history.js";
import { idOf } from "../../foundry/ids.js";
import { type Placement, placementOf } from "../../foundry/tokens.js";
import { isWall } from "../../rules/works/plan.js";
import { worksNear } from "../../state/nearby.js";
import { noteEntering, restoreArrival } from "../../state/works/arrivals.js";
import { presenceIn } from "../../state/works/presence.js";
import type { Work } from "../../state/works/work.js";
import { workById } from "../../state/works/works.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/** Lists the works that a token is currently in, and was not in at `origin`. */
function worksEntered(token: TokenDocument, origin?: Placement): Work[] {
  return worksNear(token).filter(
    (work) =>
      !isWall(work.plan) && presenceIn(work, token, placementOf(token)) && !(origin && presenceIn(work, token, origin)),
  );
}

function welcomeBack(token: TokenDocument, origin?: Placement): void {
  if (!game.user.isActiveGM) return;
  for (const { scene, id } of worksEntered(token, origin)) {
    ignoreRefusal(
      enqueue(async () => {
        const work = workById(scene, id);
        if (work) await restoreArrival(work, idOf(token));
      }),
    );
  }
}

export function watchArrivals(): void {
  Hooks.on("moveToken", (token, { origin }, options, user) => {
    if (isUndo(options)) welcomeBack(token, origin);
    else if (user === game.user && !game.users.activeGM) {
      for (const work of worksEntered(token, origin)) ignoreRefusal(noteEntering(work, token));
    }
  });
  Hooks.on("createToken", (token, options) => {
    if (isUndo(options)) welcomeBack(token);
  });
}

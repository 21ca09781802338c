// This file records the fall of the last PC.
import { send } from "../../commands/transport/send.js";
import { computeStableId } from "../../foundry/ids.js";
import { isLastStand } from "../../rules/sitrep/mechanics.js";
import { onChange } from "../../state/changes.js";
import { FALL_OF_SQUAD, listRecordsOfEvent } from "../../state/sitrep/automatic-events.js";
import { listExtractions } from "../../state/sitrep/extraction.js";
import { findFallChange, hasSquadFallen } from "../../state/sitrep/fall.js";
import { findInPlay, hasLaterEvents } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/** Once the objective has been extracted, the fall of the last PC on the map leaves nothing to play for. */
function endIfSecured(inPlay: SitrepInPlay): void {
  const { sitrep, state } = inPlay;
  if (!state.secured || state.outcome || hasLaterEvents(inPlay) || !hasSquadFallen(inPlay)) return;
  const id = computeStableId("nobody-left", listExtractions(inPlay).at(-1)?.id ?? "");
  ignoreRefusal(send(sitrep.scene, "recordEvent", { event: { type: "retreat", fallen: true } }, id));
}

export function watchForFall(): void {
  onChange((change) => {
    const { scene, kind } = change;
    const mayMatter = kind === "token" || kind === "sitrep" || (kind === "works" && !change.only);
    const inPlay = mayMatter && game.user.isActiveGM && findInPlay(scene);
    if (!inPlay) return;
    endIfSecured(inPlay);
    const { id, fall, setup } = inPlay.run;
    // The fall ends a last stand without a question. The GM is asked only after undoing that.
    const endsAtOnce = isLastStand(setup) && listRecordsOfEvent(inPlay, FALL_OF_SQUAD).length === 0;
    if (!endsAtOnce && findFallChange(inPlay))
      ignoreRefusal(send(scene, "noteFall", { run: id }, computeStableId("fall", fall?.id ?? id)));
  });
}

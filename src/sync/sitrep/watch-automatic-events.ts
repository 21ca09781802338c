// This file records the loss of an objective, and the end of a last stand, as soon as the map shows it.
import { send } from "../../commands/transport/send.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { isLastStand } from "../../rules/sitrep/mechanics.js";
import { isJournalChange, onChange } from "../../state/changes.js";
import {
  type AutomaticEvent,
  getAutomaticEventKey,
  isEventTrue,
  listAutomaticEvents,
  listRecordsOfEvent,
} from "../../state/sitrep/automatic-events.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { findCurrentSitrep } from "../../state/sitrep/sitreps.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/** This map records whether each event was true when the active GM last checked. */
const wasTrue = new Map<string, boolean>();

const getWatchKey = ({ sitrep, run }: SitrepInPlay, event: AutomaticEvent): string =>
  `${idOf(sitrep.scene)}.${run.id}.${getAutomaticEventKey(event)}`;

/** Returns the id for the record of an event that has this many earlier ones. It is the same in every tab. */
export const computeRecordId = (inPlay: SitrepInPlay, event: AutomaticEvent, earlierCount: number): string =>
  computeStableId(event.type, getWatchKey(inPlay, event), earlierCount);

/** If the GM undoes a record, it is not made again for as long as its event stays true. */
function recordIfNewlyTrue(inPlay: SitrepInPlay, event: AutomaticEvent): void {
  const { scene } = inPlay.sitrep;
  const key = getWatchKey(inPlay, event);
  const wasTrueBefore = wasTrue.get(key);
  const isTrueNow = isEventTrue(inPlay, event);
  wasTrue.set(key, isTrueNow);
  if (!isTrueNow || wasTrueBefore) return;

  const { length: earlierCount } = listRecordsOfEvent(inPlay, event);
  if (wasTrueBefore === undefined && earlierCount > 0) return;
  const id = computeRecordId(inPlay, event, earlierCount);
  ignoreRefusal(
    event.type === "remove"
      ? send(scene, "noteLoss", { objective: event.objective }, id)
      : send(scene, "noteOutcome", { type: event.type }, id),
  );
}

/** A crowd's tokens change in one write, so a scene is checked once after all of them. */
const scenesToCheck = new Set<Scene>();

function checkScene(scene: Scene): void {
  scenesToCheck.delete(scene);
  const inPlay = findInPlay(scene);
  if (inPlay) for (const event of listAutomaticEvents(inPlay.run)) recordIfNewlyTrue(inPlay, event);
}

export function watchAutomaticEvents(): void {
  onChange((change) => {
    const { scene } = change;
    const run = findCurrentSitrep(scene)?.run;
    if (!game.user.isActiveGM) wasTrue.clear();
    // The first look at a scene is a "works" change, which catches a token that was deleted while the module was off.
    const isAffected =
      change.kind === "token"
        ? run && (isLastStand(run.setup) || run.names.has(idOf(change.token)))
        : isJournalChange(change.kind);
    if (!game.user.isActiveGM || !isAffected || scenesToCheck.has(scene)) return;
    scenesToCheck.add(scene);
    queueMicrotask(() => {
      checkScene(scene);
    });
  });
}

// A blast's card and a volley's have a row for each token. This file filters what those rows share for one viewer. Only
// a GM and a token's owners learn what changed on its sheet.
import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import { listTokensById } from "../../foundry/tokens.js";
import type { SeenName } from "../../storage/card-values.js";
import type { BlastVictim } from "../../storage/scene-entries.js";
import type { ApplyStep } from "../../storage/sheet-steps.js";
import { canTakeDamage } from "../../systems/sheet-damage.js";
import { findAppliedStep, isFullyApplied } from "../fighting/blast-damage.js";
import { toSeenName } from "./names.js";
import { getCurrentViewer, type Viewer } from "./viewer.js";

/**
 * This is the state of a row's damage.
 * - `unapplied`: the damage can be applied now.
 * - `applied`: the damage is on the sheet.
 * - `byHand`: Dig In cannot put the damage on this sheet.
 * - `none`: there is nothing to apply yet or at all, or the viewer may not know.
 */
export type SheetState = "unapplied" | "applied" | "byHand" | "none";

export interface SeenDamageRow {
  name: SeenName;
  /** This is true if other players are not shown the row. */
  isSecret: boolean;
  isOwned: boolean;
  sheet: SheetState;
  applied: Pick<ApplyStep, "changes" | "followUp"> | undefined;
}

type Victim = Pick<BlastVictim, "who" | "seenBy">;

function ownsVictim(scene: Scene, { who }: Victim, viewer: Viewer): boolean {
  return viewer.isGM || listTokensById(scene, [who.token ?? ""]).some((token) => viewer.owns(token));
}

export const seesVictim = (scene: Scene, victim: Victim, viewer = getCurrentViewer()): boolean =>
  victim.seenBy === "all" || viewer.isGM || (victim.seenBy === "owners" && ownsVictim(scene, victim, viewer));

/** Returns who is shown a card that is not public: the GMs, and the owners of the victims who may see their rows. */
export const listVictimAudience = (scene: Scene, victims: Victim[]): Audience =>
  listGmsAndOwners(
    listTokensById(
      scene,
      victims.flatMap(({ seenBy, who }) => (seenBy === "owners" && who.token) || []),
    ),
  );

/** `hasDamageToApply` says whether the source has left this victim any damage that could go on a sheet now. */
export function toSeenDamageRow(
  scene: Scene,
  { source, victim, hasDamageToApply }: { source: string; victim: Victim; hasDamageToApply: boolean },
  viewer: Viewer,
): SeenDamageRow {
  const id = victim.who.token ?? "";
  const isOwned = ownsVictim(scene, victim, viewer);
  function getSheetState(): SheetState {
    const token = scene.tokens.get(id);
    if (isOwned && isFullyApplied(scene, source, id)) return "applied";
    if (!viewer.isGM || !token || !hasDamageToApply) return "none";
    return canTakeDamage(token) ? "unapplied" : "byHand";
  }
  return {
    name: toSeenName(scene, victim.who, viewer),
    isSecret: victim.seenBy !== "all",
    isOwned,
    sheet: getSheetState(),
    applied: isOwned ? findAppliedStep(scene, source, id) : undefined,
  };
}

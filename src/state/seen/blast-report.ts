// This file filters what a blast did for one viewer. Only a GM and a token's owners learn what changed on its sheet.
import { listTokensById } from "../../foundry/tokens.js";
import { passesSave, type Share } from "../../rules/fighting/saves.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import type { RollFacts, SeenName } from "../../storage/card-values.js";
import type { BlastVictim, TrapKind } from "../../storage/scene-entries.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import type { ApplyStep } from "../../storage/sheet-steps.js";
import type { RolledCheck } from "../../storage/values.js";
import { canTakeDamage } from "../../systems/sheet-damage.js";
import { type BlastRow, findAppliedStep, isAppliedToAll, listBlastRows } from "../fighting/blast-damage.js";
import { findBlast } from "../fighting/blasts.js";
import { getDiceVisibility, seesDice, toSeenName } from "./names.js";
import { listSeenBlastBlows, type SeenBlow } from "./siege-report.js";
import { getCurrentViewer, type Viewer } from "./viewer.js";

/**
 * This is the state of a row's damage.
 * - `unapplied`: the damage can be applied now.
 * - `applied`: the damage is on the sheet.
 * - `byHand`: Dig In cannot put the damage on this sheet.
 * - `none`: there is nothing to apply yet or at all, or the viewer may not know.
 */
export type SheetState = "unapplied" | "applied" | "byHand" | "none";

export interface SeenBlastRow {
  name: SeenName;
  /** This is true if other players are not shown the row. */
  isSecret: boolean;
  isOwned: boolean;
  shelter: BlastVictim["shelter"];
  stopped: number;
  wear: number;
  damage: number;
  penetration: number;
  /** `check` is left out if the viewer may not see the dice. */
  save:
    "due" | { share: Share; wasRolled: boolean; passed: boolean; check?: RolledCheck; isAssumed: boolean } | undefined;
  sheet: SheetState;
  applied: Pick<ApplyStep, "changes" | "followUp"> | undefined;
}

export interface BlastReport extends Pick<StoredBlast, "damage" | "penetration" | "weapon" | "scattered"> {
  rows: SeenBlastRow[];
  trap: { roll: RollFacts; kind: TrapKind } | undefined;
  /** These are the sections, barricades and spools that a heavy weapon hit. */
  blows: SeenBlow[];
  isAppliedToAll: boolean;
}

function ownsVictim(scene: Scene, { who }: BlastVictim, viewer: Viewer): boolean {
  return viewer.isGM || listTokensById(scene, [who.token ?? ""]).some((token) => viewer.owns(token));
}

export const seesVictim = (scene: Scene, victim: BlastVictim, viewer = getCurrentViewer()): boolean =>
  victim.seenBy === "all" || viewer.isGM || (victim.seenBy === "owners" && ownsVictim(scene, victim, viewer));

/** Only a GM sees the dice of a save that Dig In rolled, because they give away a figure on an NPC's sheet. */
function toSeenSave(
  scene: Scene,
  { victim, save }: BlastRow,
  weapon: Weapon | undefined,
  viewer: Viewer,
): SeenBlastRow["save"] {
  if (!save || save === "due") return save;
  const { check, share, isAssumed } = save;
  const seenBy = !check || victim.save ? "gms" : getDiceVisibility({ who: victim.who, check });
  return {
    share,
    wasRolled: !!check,
    passed: share < 1 && !!check && passesSave(check, weapon?.save ?? {}),
    ...(seesDice(scene, { who: toSeenName(scene, victim.who, viewer), seenBy }, viewer) && { check }),
    isAssumed: viewer.isGM && !!isAssumed,
  };
}

function getUnappliedState(scene: Scene, { weapon }: StoredBlast, { token: id, save, damage }: BlastRow): SheetState {
  const token = scene.tokens.get(id);
  if (!weapon || !token || save === "due" || damage === 0) return "none";
  return canTakeDamage(token) ? "unapplied" : "byHand";
}

function toSeenRow(scene: Scene, blast: StoredBlast, row: BlastRow, viewer: Viewer): SeenBlastRow {
  const { token, victim, damage, penetration } = row;
  const isOwned = ownsVictim(scene, victim, viewer);
  const applied = isOwned ? findAppliedStep(scene, blast.id, token) : undefined;
  const unappliedState = viewer.isGM && !applied ? getUnappliedState(scene, blast, row) : "none";
  return {
    name: toSeenName(scene, victim.who, viewer),
    isSecret: victim.seenBy !== "all",
    isOwned,
    shelter: victim.shelter,
    stopped: victim.result.stopped,
    wear: victim.result.wear,
    damage,
    penetration,
    save: toSeenSave(scene, row, blast.weapon, viewer),
    sheet: applied ? "applied" : unappliedState,
    applied,
  };
}

/** Returns undefined if the scene has no such blast, or the blast has been undone. */
export function findBlastReport(scene: Scene, id: string, viewer = getCurrentViewer()): BlastReport | undefined {
  const blast = findBlast(scene, id);
  if (!blast) return undefined;
  const { damage, penetration, weapon, scattered, trap } = blast;
  return {
    ...{ damage, penetration, weapon, scattered },
    rows: listBlastRows(scene, blast)
      .filter(({ victim }) => seesVictim(scene, victim, viewer))
      .map((row) => toSeenRow(scene, blast, row, viewer)),
    trap: trap && {
      roll: { who: toSeenName(scene, trap.who, viewer), skill: trap.skill, check: trap.check, seenBy: "gms" },
      kind: trap.kind,
    },
    blows: listSeenBlastBlows(scene, blast, viewer),
    isAppliedToAll: isAppliedToAll(scene, id),
  };
}

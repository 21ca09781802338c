// This file filters what a blast did for one viewer.
import { passesSave, type Share } from "../../rules/fighting/saves.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import type { RollFacts } from "../../storage/card-values.js";
import type { BlastVictim, TrapKind } from "../../storage/scene-entries.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import type { RolledCheck } from "../../storage/values.js";
import { type BlastRow, isAppliedToAll, listBlastRows } from "../fighting/blast-damage.js";
import { findBlast } from "../fighting/blasts.js";
import { type SeenDamageRow, seesVictim, toSeenDamageRow } from "./damage-rows.js";
import { getDiceVisibility, seesDice, toSeenName } from "./names.js";
import { listSeenBlastBlows, type SeenBlow } from "./siege-report.js";
import { getCurrentViewer, type Viewer } from "./viewer.js";

export interface SeenBlastRow extends SeenDamageRow {
  shelter: BlastVictim["shelter"];
  stopped: number;
  wear: number;
  damage: number;
  penetration: number;
  /** `check` is left out if the viewer may not see the dice. */
  save:
    "due" | { share: Share; wasRolled: boolean; passed: boolean; check?: RolledCheck; isAssumed: boolean } | undefined;
}

export interface BlastReport extends Pick<StoredBlast, "damage" | "penetration" | "weapon" | "scattered"> {
  rows: SeenBlastRow[];
  trap: { roll: RollFacts; kind: TrapKind } | undefined;
  /** These are the sections, barricades and spools that a heavy weapon hit. */
  blows: SeenBlow[];
  isAppliedToAll: boolean;
}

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

function toSeenRow(scene: Scene, blast: StoredBlast, row: BlastRow, viewer: Viewer): SeenBlastRow {
  const { victim, save, damage, penetration } = row;
  const hasDamageToApply = !!blast.weapon && save !== "due" && damage > 0;
  return {
    ...toSeenDamageRow(scene, { source: blast.id, victim, hasDamageToApply }, viewer),
    shelter: victim.shelter,
    stopped: victim.result.stopped,
    wear: victim.result.wear,
    damage,
    penetration,
    save: toSeenSave(scene, row, blast.weapon, viewer),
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

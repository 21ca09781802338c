// This file computes what each victim of a blast is left to suffer, after its cover and its save.
import type { Weapon } from "../../rules/fighting/weapon.js";
import type { Hit } from "../../rules/works/hits.js";
import type { BlastVictim, StoredSave } from "../../storage/scene-entries.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import type { ApplyStep } from "../../storage/sheet-steps.js";
import type { HitTaken } from "../../storage/works/record.js";
import { applySaveShare } from "../../systems/blast-saves.js";
import { isCoverArmour } from "../../systems/system.js";
import { derived, memoized } from "../derived.js";
import { getSceneRecord } from "../scene-journal.js";
import { listWorks } from "../works/works.js";
import { listBlasts } from "./blasts.js";

/** Returns what is left of a hit after cover. Where cover comes in grades, it stops none of the damage. */
export function getDamageAfterCover(hit: Hit, result: HitTaken["result"]): Pick<Hit, "damage" | "penetration"> {
  const { damage, penetration } = isCoverArmour() ? result : hit;
  return { damage, penetration };
}

export interface BlastRow {
  token: string;
  victim: BlastVictim;
  /** The save is "due" while its player has yet to roll it, and undefined if none is called for. */
  save: StoredSave | "due" | undefined;
  /** This much gets through. While a save is due, the damage is that before the save. */
  damage: number;
  penetration: number;
}

/** Lists the victims of a blast whose hit the GM has not undone on its work's page. */
export function listVictimsNotUndone(scene: Scene, { id, caught }: StoredBlast): BlastVictim[] {
  const undone = getSceneRecord(scene).undoneVictims.get(id);
  return undone ? caught.filter(({ who }) => !undone.has(who.token ?? "")) : caught;
}

/** Returns whether the hit with this id was recorded on a work, and has been undone since. */
export const isHitUndone = (scene: Scene, hit: string): boolean =>
  listWorks(scene).some(({ struckHits }) => struckHits.has(hit));

/** Nobody rolls a save against damage that their cover has stopped. */
export const needsSave = ({ hit, result }: BlastVictim, weapon: Weapon | undefined): boolean =>
  !!weapon?.save && getDamageAfterCover(hit, result).damage > 0;

export function listBlastRows(scene: Scene, blast: StoredBlast): BlastRow[] {
  const lateSaves = getSceneRecord(scene).lateSaves.get(blast.id);
  return listVictimsNotUndone(scene, blast).map((victim) => {
    const token = victim.who.token ?? "";
    const { damage, penetration } = getDamageAfterCover(victim.hit, victim.result);
    const made = victim.save ?? lateSaves?.get(token);
    const save = made ?? (needsSave(victim, blast.weapon) ? "due" : undefined);
    return { token, victim, save, damage: applySaveShare(damage, made?.share ?? 1), penetration };
  });
}

/** Lists the blasts that have asked for more saves than they have been given, so that the others need not be read. */
export const listBlastsAwaitingSaves = derived(
  (scene: Scene) => [getSceneRecord(scene)],
  (scene): StoredBlast[] =>
    listBlasts(scene).filter(
      (blast) => countLateSavesAskedFor(blast) > (getSceneRecord(scene).lateSaves.get(blast.id)?.size ?? 0),
    ),
);

const countLateSavesAskedFor = memoized(
  ({ caught, weapon }: StoredBlast): number =>
    caught.filter((victim) => !victim.save && needsSave(victim, weapon)).length,
);

/** Returns the step that put a source's damage on a token's sheet, unless that has been given back. */
export function findAppliedStep(scene: Scene, source: string, token: string): ApplyStep | undefined {
  const step = getSceneRecord(scene).sheetLedgers.get(source)?.latestSteps.get(token);
  return step?.kind === "apply" ? step : undefined;
}

export function isFullyApplied(scene: Scene, source: string, token: string): boolean {
  const step = findAppliedStep(scene, source, token);
  return !!step && !step.hitsLeft;
}

export function listAppliedSteps(scene: Scene, source: string): ApplyStep[] {
  const steps = getSceneRecord(scene).sheetLedgers.get(source)?.latestSteps.values() ?? [];
  return [...steps].filter((step) => step.kind === "apply");
}

/** Returns whether the GM has pressed Apply for all of a blast's rows, so that a late save's row follows by itself. */
export const isAppliedToAll = (scene: Scene, blast: string): boolean =>
  !!getSceneRecord(scene).sheetLedgers.get(blast)?.appliesToAll;

// This file lists the charges that have been set at works, and decides when each goes off.
import { isCombatOf } from "../../foundry/combats.js";
import { getTokenBody } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { toSpotOnFloor } from "../../foundry/regions.js";
import type { Spot } from "../../foundry/versions.js";
import { findNearest, measureBearing, measureDistance, offsetPoint } from "../../geometry/plane.js";
import { isSuccess } from "../../rules/dice/checks.js";
import { type CombatTime, isChargeDue } from "../../rules/siege/actions.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import type { WorkEntryOf } from "../../storage/works/record.js";
import { findCombatOfFight } from "../characters/in-fight.js";
import { derived } from "../derived.js";
import { listBlasts } from "../fighting/blasts.js";
import { getSceneRecord } from "../scene-journal.js";
import type { Work } from "../works/work.js";
import { listActions } from "./actions.js";
import type { Breakable } from "./breakables.js";

export interface Charge {
  work: Work;
  action: WorkEntryOf<"charge">;
}

export const findChargeBlast = (scene: Scene, charge: string): StoredBlast | undefined =>
  listBlasts(scene).find((blast) => blast.charge === charge);

const listSetCharges = derived(
  (scene: Scene) => [listActions(scene)],
  (scene): Charge[] =>
    listActions(scene).flatMap(({ work, action }) =>
      action.type === "charge" && isSuccess(action.check) && action.explosion.home === work.id ? { work, action } : [],
    ),
);

/** A charge is live until it goes off, and again if its blast is undone. */
export const listLiveCharges = (scene: Scene): Charge[] =>
  listSetCharges(scene).filter(({ action }) => !findChargeBlast(scene, action.id));

const getCombatTime = ({ round, turn }: Combat): CombatTime => ({ round, turn: turn ?? 0 });

/** Returns the `setAt` field for the entry of a charge, which has none unless a combat is under way. */
export function buildSetAtField(scene: Scene): Pick<Charge["action"], "setAt"> {
  const combat = findCombatOfFight(scene);
  return combat && combat.round > 0 ? { setAt: { combat: idOf(combat), ...getCombatTime(combat) } } : {};
}

/**
 * Returns the combat that will set a charge off. Without one the charge waits for the GM, as it does once the GM has
 * undone its blast.
 */
export function findChargeCombat({ work: { scene }, action }: Charge): Combat | undefined {
  const combat = game.combats.get(action.setAt?.combat ?? "");
  const hasGoneOffBefore = getSceneRecord(scene).blasts.some(({ charge }) => charge === action.id);
  return combat && isCombatOf(scene, combat) && !hasGoneOffBefore ? combat : undefined;
}

export const listDueCharges = (scene: Scene): Charge[] =>
  listLiveCharges(scene).filter((charge) => {
    const combat = findChargeCombat(charge);
    return !!combat && !!charge.action.setAt && isChargeDue(charge.action.setAt, getCombatTime(combat));
  });

/** Ruling: a charge lies against its target, in the space from which it was set. */
export function computeChargeSpot(token: TokenDocument, target: Breakable): Spot {
  const { scene } = target.work;
  const nearest = findNearest(getTokenBody(scene, token).points, (point) => measureDistance(point, target)) ?? target;
  const isFar = scene.grid.isGridless && !target.barricade && measureDistance(nearest, target) > scene.grid.size;
  return toSpotOnFloor(
    target.region,
    isFar ? offsetPoint(target, measureBearing(target, nearest), scene.grid.size) : nearest,
  );
}

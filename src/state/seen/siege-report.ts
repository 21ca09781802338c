// This file filters what has been done at works for one viewer.
import type { Point } from "../../geometry/plane.js";
import { isSuccess } from "../../rules/dice/checks.js";
import type { Materials } from "../../rules/works/materials.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import type { SiegeAction } from "../../storage/works/record.js";
import { getBlastBlowId } from "../fighting/copied-entries.js";
import { findAction, listActions } from "../siege/actions.js";
import { type Breakable, listBreakables } from "../siege/breakables.js";
import { findChargeCombat, listLiveCharges } from "../siege/charges.js";
import type { SeenWork, Work } from "../works/work.js";
import { type SeenBreakable, toSeenBreakable } from "./siege.js";
import { getCurrentViewer, type Viewer } from "./viewer.js";
import { toWorkWithSecrets } from "./with-secrets.js";

const findTarget = (work: Work, action: SiegeAction): Breakable | undefined =>
  "target" in action ? listBreakables(work).find(({ key }) => key === action.target) : undefined;

/** Returns an action's target as it was just after the action. Returns undefined if the work no longer has it. */
export function findTargetAfter(work: Work, action: SiegeAction, viewer: Viewer): SeenBreakable | undefined {
  const target = findTarget(work, action);
  return target ? toSeenBreakable(target, action.hpLeft ?? target.hp, viewer) : undefined;
}

export const BLOW_OUTCOMES = ["holds", "damaged", "falls"] as const;
export type BlowOutcome = (typeof BLOW_OUTCOMES)[number];

export function getBlowOutcome({ lost, hpLeft }: SiegeAction & { type: "blow" }): BlowOutcome {
  if (hpLeft === 0) return "falls";
  return lost > 0 ? "damaged" : "holds";
}

/** The hit points that were `lost` give away the armour, so they are shown only along with the target's figures. */
export interface SeenBlow {
  target: SeenBreakable;
  outcome: BlowOutcome;
  damage: number;
  lost: number;
}

/** Returns what the blow with this id did, unless it has been undone. */
export function findSeenBlow(scene: Scene, id: string, viewer = getCurrentViewer()): SeenBlow | undefined {
  const found = findAction(scene, id);
  if (found?.action.type !== "blow") return undefined;
  const target = findTargetAfter(found.work, found.action, viewer);
  const { damage, lost } = found.action;
  return target && { target, outcome: getBlowOutcome(found.action), damage, lost: target.known ? lost : 0 };
}

export const listSeenBlastBlows = (scene: Scene, blast: StoredBlast, viewer: Viewer): SeenBlow[] =>
  (blast.blows ?? []).flatMap(({ isSecret }, index) =>
    viewer.isGM || !isSecret ? (findSeenBlow(scene, getBlastBlowId(blast, index), viewer) ?? []) : [],
  );

/**
 * Returns whether an action is kept from every player but its token's owners. One whose result everyone can see on the
 * map is public, because a result without a card would show that a hidden token caused it.
 */
export function isSecretAction(work: Work, action: SiegeAction): boolean {
  if (action.type === "clear") return action.who.hidden;
  if (findTarget(work, action)?.isSecret) return true;
  if (!action.who?.hidden) return false;
  if (action.type === "blow") return action.lost === 0;
  return action.type === "charge" || action.type === "climb" || !isSuccess(action.check);
}

export interface ActionReport {
  /** These are the figures of the action's target, if the viewer knows its work. */
  known: SeenBreakable["known"];
  materials: Materials;
  /** A charge that has yet to go off is `timed` if a combat will set it off, and otherwise `waiting` for the GM. */
  charge: "timed" | "waiting" | undefined;
}

/** Returns what a viewer may know of an action beyond its card's facts, or undefined if it can no longer be undone. */
export function findActionReport(scene: Scene, id: string, viewer = getCurrentViewer()): ActionReport | undefined {
  const found = findAction(scene, id);
  if (!found) return undefined;
  const { work, action } = found;
  const known = findTargetAfter(work, action, viewer)?.known ?? null;
  const live = listLiveCharges(scene).find((charge) => charge.action === action);
  return {
    known,
    materials: known && action.type === "mend" ? action.materials : {},
    charge: live && (findChargeCombat(live) ? "timed" : "waiting"),
  };
}

/** Lists the ids of the works at which a charge has been set. The ids are never shown. */
export const listChargedWorkIds = (scene: Scene): string[] =>
  listActions(scene).flatMap(({ work, action }) => (action.type === "charge" ? work.id : []));

/** Lists where the live charges at one work lie, without those that are secret from the user. */
export const listSeenCharges = (scene: Scene, id: string): (Point & { region: RegionDocument })[] =>
  listLiveCharges(scene)
    .filter(({ work, action }) => work.id === id && (getCurrentViewer().isGM || !isSecretAction(work, action)))
    .map(({ work, action }) => ({ ...action.spot, region: work.region }));

/** Returns the latest action at a work that a GM can undo by itself. A blast's blows are undone with the blast. */
export function findLastAction(work: SeenWork): { id: string; type: SiegeAction["type"] } | undefined {
  const actions = getCurrentViewer().isGM ? toWorkWithSecrets(work).actions : [];
  return actions.findLast((action) => action.type !== "blow" || !action.source);
}

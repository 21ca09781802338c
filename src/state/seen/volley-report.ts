// This file filters what a volley did for one viewer. A shot at a token whose row the viewer is not shown is left out.
import { isPlayerOwned } from "../../foundry/ownership.js";
import { listTokensById } from "../../foundry/tokens.js";
import { findNearest } from "../../geometry/plane.js";
import { sum } from "../../rules/arithmetic.js";
import { isSuccess } from "../../rules/dice/checks.js";
import type { DodgeSkill, ThrownDice } from "../../rules/fighting/attack.js";
import type { SeenName } from "../../storage/card-values.js";
import type { Dodge } from "../../storage/scene-record.js";
import type { RolledCheck } from "../../storage/values.js";
import type { IdleReason, Shot, VolleyTarget } from "../../storage/volleys.js";
import type { SheetHit } from "../../systems/adapter-damage.js";
import { getVolleyBlowId } from "../fighting/copied-entries.js";
import { findVolley, listVolleyRows, type VolleyRow } from "../fighting/volleys.js";
import { type SeenDamageRow, seesVictim, toSeenDamageRow } from "./damage-rows.js";
import { getDiceVisibility, seesDice, toSeenName } from "./names.js";
import { findSeenBlow, type SeenBlow } from "./siege-report.js";
import { getCurrentViewer, type Viewer } from "./viewer.js";

/** A player is shown what the dice came up with. The formula and the goal would give away figures on a sheet. */
export interface SeenDice {
  dice: number[];
  figures: Pick<ThrownDice, "formula" | "total"> | undefined;
}

export interface SeenAttack {
  attacker: SeenName;
  /** The weapon is undefined for a hidden attacker, because it would say who that is. */
  weapon: string | undefined;
  damageDice: SeenDice[];
  /** An attack on a section has no roll to hit. */
  shot?: Pick<Shot, "outcome" | "isTurned"> & { target: SeenName; roll: SeenDice; goal: number | undefined };
}

export interface SeenVolleyRow extends SeenDamageRow {
  shotCount: number;
  hitCount: number;
  turnedCount: number;
  /** This is the best cover that the token had against any of the attackers. */
  shelter: Shot["shelter"];
  stopped: number;
  wear: number;
  hits: SheetHit[];
  /** `check` is left out if the viewer may not see the dice. */
  dodge: { skill: DodgeSkill; succeeded: boolean; check?: RolledCheck } | undefined;
  /** The viewer can roll one of these skills for the token. */
  dodgeSkills: DodgeSkill[];
}

export interface VolleyReport {
  attacks: SeenAttack[];
  showsDice: boolean;
  rows: SeenVolleyRow[];
  section: SeenBlow | undefined;
  /** Only a GM learns why attackers made no attack. */
  idle: IdleReason[];
}

const toSeenDice = ({ formula, total, dice }: ThrownDice, { isGM }: Viewer): SeenDice => ({
  dice,
  figures: isGM ? { formula, total } : undefined,
});

function toSeenAttack(
  scene: Scene,
  { who, weapon, damageDice }: Pick<Shot, "who" | "weapon" | "damageDice">,
  viewer: Viewer,
): SeenAttack {
  return {
    attacker: toSeenName(scene, who, viewer),
    weapon: viewer.isGM || !who.hidden ? weapon : undefined,
    damageDice: damageDice.map((thrown) => toSeenDice(thrown, viewer)),
  };
}

const listSeenShots = (scene: Scene, { who, shots }: VolleyTarget, viewer: Viewer): SeenAttack[] =>
  shots.map((shot) => ({
    ...toSeenAttack(scene, shot, viewer),
    shot: {
      target: toSeenName(scene, who, viewer),
      roll: toSeenDice(shot.roll, viewer),
      goal: viewer.isGM ? shot.goal : undefined,
      outcome: shot.outcome,
      isTurned: shot.isTurned,
    },
  }));

/** A player sees the dice of a dodge only for a player's token, because they give away a figure on its sheet. */
function toSeenDodge(scene: Scene, dodge: Dodge, viewer: Viewer): SeenVolleyRow["dodge"] {
  const { who, skill, check } = dodge;
  const seenBy = listTokensById(scene, [who.token ?? ""]).some(isPlayerOwned) ? getDiceVisibility(dodge) : "gms";
  const showsDice = seesDice(scene, { who: toSeenName(scene, who, viewer), seenBy }, viewer);
  return { skill, succeeded: isSuccess(check), ...(showsDice && { check }) };
}

function toSeenRow(
  scene: Scene,
  source: string,
  { target, dodge, hits, dodgeSkills }: VolleyRow,
  viewer: Viewer,
): SeenVolleyRow {
  const { shots } = target;
  const row = toSeenDamageRow(scene, { source, victim: target, hasDamageToApply: hits.length > 0 }, viewer);
  const shelters = shots.flatMap(({ shelter }) => shelter ?? []);
  return {
    ...row,
    shotCount: shots.length,
    hitCount: shots.filter(({ outcome }) => outcome !== "miss").length,
    turnedCount: shots.filter(({ isTurned }) => isTurned).length,
    shelter: findNearest(shelters, ({ cover }) => -cover) ?? null,
    stopped: sum(shots.map(({ damage }) => damage?.result.stopped ?? 0)),
    wear: sum(shots.map(({ damage }) => damage?.result.wear ?? 0)),
    hits,
    dodge: dodge && toSeenDodge(scene, dodge, viewer),
    dodgeSkills: row.isOwned ? dodgeSkills : [],
  };
}

/** Returns undefined if the scene has no such volley, or the volley has been undone. */
export function findVolleyReport(scene: Scene, id: string, viewer = getCurrentViewer()): VolleyReport | undefined {
  const volley = findVolley(scene, id);
  if (!volley) return undefined;
  const rows = listVolleyRows(scene, volley).filter(({ target }) => seesVictim(scene, target, viewer));
  const section = viewer.isGM || !volley.section?.isSecret ? volley.section : undefined;
  return {
    attacks: [
      ...rows.flatMap(({ target }) => listSeenShots(scene, target, viewer)),
      ...(section?.blows.map((blow) => toSeenAttack(scene, blow, viewer)) ?? []),
    ],
    showsDice: viewer.isGM || !volley.hidesDice,
    rows: rows.map((row) => toSeenRow(scene, id, row, viewer)),
    section: section && findSeenBlow(scene, getVolleyBlowId(volley), viewer),
    idle: viewer.isGM ? volley.idle : [],
  };
}

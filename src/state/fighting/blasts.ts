// This file computes how cover changes the damage of a blast, and what the blast does to works.
import * as v from "valibot";
import { getCombatTurnKey } from "../../foundry/combats.js";
import { snapToSpace } from "../../foundry/grid.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { readRulings } from "../../foundry/settings.js";
import { isSamePoint } from "../../geometry/plane.js";
import { hasRoof } from "../../rules/works/blueprint.js";
import { buildUncoveredResult, type Hit, resolveHitOnCover } from "../../rules/works/hits.js";
import { getBlueprint } from "../../rules/works/plan.js";
import type { BlastBlow, BlastVictim } from "../../storage/scene-entries.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import { StoredResult } from "../../storage/works/entries.js";
import type { GrenadeRequest } from "../../storage/works/record.js";
import { toWho } from "../characters/identity.js";
import { getSceneRecord } from "../scene-journal.js";
import { isSecretHit } from "../seen/works.js";
import { computeBlowOn, listBreakablesInBlast } from "../siege/breakables.js";
import { countAblativeHitsLeft, type Cover, findCover, listCovers } from "../works/cover.js";
import { getDamageFor } from "../works/unseen-hits.js";
import type { Work } from "../works/work.js";
import { findWork } from "../works/works.js";
import { type Blast, listCaughtTokens } from "./blast-reach.js";
import { type Grenade, listGrenades } from "./sumps.js";

export function listBlasts(scene: Scene): StoredBlast[] {
  const { blasts, undoneBlasts } = getSceneRecord(scene);
  return blasts.filter(({ id }) => !undoneBlasts.has(id));
}

export const findBlast = (scene: Scene, id: string): StoredBlast | undefined =>
  listBlasts(scene).find((blast) => blast.id === id);

/**
 * Everyone sees a trap go off or a wall take a hit on the map, so such a blast is public even if it caught nobody whom
 * everyone may see.
 */
export const isPublicBlast = ({ trap, caught, blows = [] }: Pick<StoredBlast, "trap" | "caught" | "blows">): boolean =>
  !!trap || caught.some(({ seenBy }) => seenBy === "all") || blows.some(({ isSecret }) => !isSecret);

/** Returns the work whose trap caused a blast, unless that work has been demolished since. */
export function findTrapWork(scene: Scene, trap: NonNullable<StoredBlast["trap"]>): Work | undefined {
  const work = findWork(scene, trap.work);
  return work?.opened === trap.opened ? work : undefined;
}

/** Returns the grenade with this id, unless it has gone off. */
export const findGrenadeToSetOff = (scene: Scene, grenade: string): Grenade | undefined =>
  listGrenades(scene).find(({ id, exploded }) => id === grenade && !exploded);

/**
 * Returns the blast's grenade if that has yet to go off. Unless the blast names one, it is the grenade that landed in
 * its space during this turn. A shell is no grenade.
 */
export function findUnexplodedGrenade(scene: Scene, { spot, weapon, grenade }: Blast): Grenade | undefined {
  if (grenade) return findGrenadeToSetOff(scene, grenade);
  if (weapon.fromAbove) return undefined;
  const liesThere = ({ at, turn }: GrenadeRequest): boolean =>
    !!at && isSamePoint(at, snapToSpace(scene, spot)) && turn === getCombatTurnKey(scene);
  return listGrenades(scene).findLast(
    ({ exploded, parts }) => !exploded && parts.some(({ request }) => liesThere(request)),
  );
}

/** Returns the better of the token's roof, if the blast comes from above, and the cover between it and the centre. */
function findCoverAgainstBlast(scene: Scene, token: TokenDocument, { spot, weapon }: Blast): Cover | null {
  const between = findCover(token, { ...spot, ...snapToSpace(scene, spot) });
  const roof = weapon.fromAbove && listCovers(token).find(({ built }) => hasRoof(getBlueprint(built)));
  return roof && (!between || between.cover < roof.cover) ? roof : between;
}

/** Returns who is shown what a blast or a volley did to a token in this work. */
export function getVictimVisibility(token: TokenDocument, work: Work | undefined): BlastVictim["seenBy"] {
  if (!isSecretHit(toWho(token), work)) return "all";
  return isPlayerOwned(token) ? "owners" : "gms";
}

/**
 * Puts a blast that rolled this much damage through the cover of each token that it catches. Ruling: a blast is one hit
 * on the body of each. It wears a slot once, however many tokens are behind that slot.
 */
export function resolveBlast(scene: Scene, blast: Blast, damage: number, grenade: Grenade | undefined): BlastVictim[] {
  const { penetration } = blast.weapon;
  const sumps = grenade?.sumped ? grenade.parts.map(({ work }) => work) : [];
  const worn = new Set<string>();
  const ablated: Work[] = [];

  function resolveForToken(token: TokenDocument): BlastVictim {
    const [sumped] = listCovers(token, sumps);
    const cover = sumped ?? findCoverAgainstBlast(scene, token, blast);
    const hit: Hit = { kind: sumped ? "sumped-grenade" : "ranged", damage, penetration, location: "body" };
    const shelter = cover && { cover: cover.cover, concealment: cover.concealment };
    const common = { who: toWho(token), seenBy: getVictimVisibility(token, cover?.work), shelter, hit };
    if (!cover || cover.soft) return { ...common, result: buildUncoveredResult(hit) };
    const { work, slot: place } = cover;
    const ablative =
      countAblativeHitsLeft(work, getDamageFor(work, token)) > ablated.filter((other) => other === work).length;
    const result = v.parse(StoredResult, resolveHitOnCover(hit, { ...cover, ablative }, readRulings()));
    if (result.ablated) ablated.push(work);
    if (worn.has(work.id + String(place))) result.wear = 0;
    if (result.wear > 0) worn.add(work.id + String(place));
    return { ...common, slot: { work: work.id, opened: work.opened, place }, result };
  }

  return listCaughtTokens(scene, blast).map(resolveForToken);
}

/** Puts a blast that rolled this much damage through the armour of each section that it hits. */
export const resolveBlastOnWorks = (scene: Scene, blast: Blast, damage: number): BlastBlow[] =>
  listBreakablesInBlast(scene, blast).map((breakable) => ({
    work: breakable.work.id,
    opened: breakable.work.opened,
    target: breakable.key,
    lost: computeBlowOn(breakable, { damage, penetration: blast.weapon.penetration }),
    isSecret: breakable.isSecret,
  }));

import * as v from "valibot";
import { Metres } from "../records/scene-entries.js";
import { CheckSchema, HitSchema, Id, Ids, Point } from "../records/values.js";
import { BREACH_SKILLS, HAZARDS, LINKS, type Link } from "../records/work-entries.js";
import { POSITIONS, positionsOf } from "../rules/index.js";
import { coverOf, coversOf, hitOn } from "../world/cover.js";
import { distance } from "../world/geometry.js";
import { snap } from "../world/grid.js";
import { anchorOf, armedTraps, hazardsOf, inReach, unplaced } from "../world/hazards.js";
import { barricadeAt, openingsOf, stands, wallsOf } from "../world/house.js";
import { currentPlaces, occupantsOf } from "../world/occupancy.js";
import { occupantsNear } from "../world/sumps.js";
import { whoIs } from "../world/tokens.js";
import { worksOf, type Work } from "../world/works.js";
import { system } from "../systems/system.js";
import { anyWork, command, commit, commitToScene, knownWork, needGm, ownToken, type Context } from "./command.js";
import { refuse } from "./refusal.js";

export const takePosition = command("anyone", { token: Id, position: v.picklist(POSITIONS) }, (context, args) => {
  const { token, position } = args;
  const covers = coversOf(ownToken(context, token));
  const { work } =
    covers.find((cover) =>
      position === "standing" ? cover.position !== position : positionsOf(cover.built).includes(position),
    ) ?? refuse(covers.length > 0 ? "no-position" : "no-place");
  const taken = occupantsOf(work).some((other) => other.position === "observer" && other.token !== token);
  if (position === "observer" && taken) refuse("post-taken");
  // The arrival is stored with it, in case no GM was there to see it.
  return commit(context, work, { type: "position", token, position }, { places: currentPlaces(work) });
});

export const takeHit = command("anyone", { token: Id, hit: HitSchema }, (context, args) => {
  const token = ownToken(context, args.token);
  const cover = coverOf(token) ?? refuse("no-place");
  const { stopped, damage, penetration, wear, ablated } = hitOn(cover, args.hit);
  const result = { stopped, damage, penetration, wear, ablated };
  return commit(context, cover.work, { type: "hit", who: whoIs(token), place: cover.place, hit: args.hit, result });
});

export const placeHazard = command(
  "anyone",
  { work: Id, kind: v.picklist(HAZARDS), at: Point, storey: v.optional(v.nullable(Id), null) },
  (context, { kind, storey, ...args }) => {
    const work = knownWork(context, args.work);
    const { scene } = work;
    const region = work.regions.find(({ id }) => id === (storey ?? work.id)) ?? refuse("no-link");
    if (unplaced(work, kind) === 0) refuse("none-left");
    const at = snap(scene, args.at);
    if (!inReach(scene, region, at)) refuse("hazard-too-far");
    const taken = hazardsOf(work, kind, work.plan).some((other) => other.region === region && distance(other, at) < 2);
    if (taken) refuse("spot-taken");
    const anchor = anchorOf(scene, region, at);
    return commit(context, work, { type: "hazard", kind, ...anchor, storey: region === work.region ? null : storey });
  },
);

export const liftHazard = command("anyone", { work: Id, hazard: Id }, (context, { work: id, hazard }) => {
  const work = knownWork(context, id);
  // Lifting gives the grenade back, which only the GM may do for one that has been found or has gone off.
  if ((work.hazards.get(hazard) ?? refuse("no-hazard")).state !== "set") needGm(context);
  return commit(context, work, { type: "lift", hazard });
});

export const meetTrap = command("gm", { work: Id, hazard: Id, token: Id }, (context, { work: id, hazard, token }) => {
  const work = anyWork(context, id);
  ownToken(context, token);
  if (!armedTraps(work).some((trap) => trap.id === hazard)) refuse("no-hazard");
  return commit(context, work, { type: "trap", hazard, token });
});

export const landGrenade = command("anyone", { work: Id, at: Point }, (context, { work: id, at }) => {
  const work = anyWork(context, id);
  const tokens = occupantsNear(work, at, system.dice() === "lancer") ?? refuse("no-scale");
  if (tokens.length === 0) refuse("no-sump");
  return commit(context, work, { type: "grenade", tokens, at: snap(work.scene, at) });
});

/** Those who will not spend their reaction on a grenade say so, and nobody waits for them. */
export const keepReaction = command("anyone", { request: Id, tokens: Ids }, (context, { request, tokens }) => {
  for (const token of tokens) ownToken(context, token);
  const work = worksOf(context.scene).find(({ requests }) => requests.get(request)?.kind === "grenade");
  return commit(context, work ?? refuse("no-request"), { type: "decline", request, tokens });
});

export const setScale = command("gm", { metres: Metres }, (context, { metres }) =>
  commitToScene(context, { type: "scale", metres }),
);

function canLink(context: Context, work: Work, link: Link, target: string): boolean {
  if (link === "hole") return wallsOf(work).some(({ id }) => id === target);
  if (link === "escape") return openingsOf(work).some(({ id }) => id === target);
  const region = context.scene.regions.get(target);
  return !!region && !worksOf(context.scene).some(({ regions }) => regions.includes(region));
}

export const linkHouse = command(
  "anyone",
  { work: Id, link: v.picklist(LINKS), target: Id, on: v.boolean() },
  (context, { link, target, on, ...args }) => {
    const work = knownWork(context, args.work);
    if (link === "storey" || link === "stair") needGm(context);
    if (work.plan.blueprint !== "house" || (on && !canLink(context, work, link, target))) refuse("no-link");
    return commit(context, work, { type: "link", home: work.id, link, target, on });
  },
);

/** Whoever is inside can reach the ladder; the GM needs no token. */
export const moveLadder = command("anyone", { work: Id, up: v.boolean(), token: v.optional(Id) }, (context, args) => {
  const work = anyWork(context, args.work);
  if (!context.user.isGM) {
    const { id } = ownToken(context, args.token ?? "");
    if (!occupantsOf(work).some(({ token }) => token === id)) refuse("no-place");
  }
  if (!stands(work, "stairs-removed")) refuse("no-ladder");
  return commit(context, work, { type: "ladder", up: args.up });
});

export const breach = command(
  "anyone",
  { work: Id, token: Id, skill: v.picklist(BREACH_SKILLS), check: CheckSchema },
  (context, { skill, check, ...args }) => {
    const token = ownToken(context, args.token);
    const work = anyWork(context, args.work);
    const wall = work.hidden && !context.user.isGM ? undefined : barricadeAt(work, token);
    if (wall === undefined) refuse("no-barricade");
    return commit(context, work, { type: "breach", who: whoIs(token), wall, skill, check });
  },
);

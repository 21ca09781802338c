import * as v from "valibot";
import { Metres } from "../records/scene-entries.js";
import { CheckSchema, HitSchema, Id, Point } from "../records/values.js";
import { BREACH_SKILLS, HAZARDS, LINKS, type Link } from "../records/work-entries.js";
import { POSITIONS, positionsOf } from "../rules/index.js";
import { coverOf, coversOf, hitOn } from "../world/cover.js";
import { around, overlaps } from "../world/geometry.js";
import { snap } from "../world/grid.js";
import { allowance, armedTraps, hazardsOf } from "../world/hazards.js";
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
    const placed = hazardsOf(work, kind, work.plan);
    if (placed.length >= allowance(work.plan, kind)) refuse("none-left");
    const at = snap(work.scene, args.at);
    if (!overlaps(work.extent, around(at, work.scene.grid.size * 2))) refuse("hazard-too-far");
    if (placed.some((other) => other.x === at.x && other.y === at.y && other.storey === storey)) refuse("spot-taken");
    const { x, y, width, height } = work.bounds;
    const [u, w] = [(at.x - x) / (width || 1), (at.y - y) / (height || 1)];
    return commit(context, work, { type: "hazard", kind, u, v: w, storey });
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
  return commit(context, work, { type: "grenade", tokens });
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

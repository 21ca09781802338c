import * as v from "valibot";
import { flagsOf, writeFlags } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { floorOf } from "../../foundry/regions.js";
import { isFlying, isObjective, placementOf, type Placement } from "../../foundry/tokens.js";
import { overlaps, type Box } from "../../geometry/plane.js";
import { capacityOf, isBuilding } from "../../rules/works/plan.js";
import { positionsOf } from "../../rules/works/protection.js";
import { assignPlaces } from "../../rules/works/slots.js";
import { cacheOf } from "../cache.js";
import { isDefeated } from "../defeat.js";
import type { Occupant, Work } from "./work.js";
import { worksOf } from "./works.js";

/** The flag `places`: the order of arrival, and each one's slot. */
const Arrivals = v.array(v.object({ token: v.string(), place: v.nullable(v.number()), since: v.number() }));
type Arrivals = v.InferOutput<typeof Arrivals>;

/** Generous, as a token on hexes is larger than its width in spaces says. */
const boxOf = ({ x, y, width, height }: Placement, size: number): Box => ({
  x,
  y,
  width: (width + 1) * size,
  height: (height + 1) * size,
});

/** The Region of the work that the token stands in. */
export function storeyOf(work: Work, token: TokenDocument): RegionDocument | undefined {
  const { x, y, elevation } = placementOf(token);
  return work.regions.findLast((region) => token.testInsideRegion(region, { x, y, elevation }));
}

function isInside(work: Work, token: TokenDocument, at: Placement): boolean {
  const { grid } = work.scene;
  if (!work.built || !overlaps(work.extent, boxOf(at, grid.size)) || !storeyOf(work, token)) return false;
  // A Region that the GM drew may reach the sky, but a hole in the ground does not.
  const above = !isBuilding(work.built) && at.elevation - floorOf(work.region) > grid.distance / 2;
  return !above && !isObjective(token) && !isFlying(token) && !isDefeated(token);
}

function insideOf(work: Work): Set<string> {
  const kept = cacheOf(work.scene).of(work);
  kept.inside ??= new Set(work.scene.tokens.filter((token) => isInside(work, token, placementOf(token))).map(idOf));
  return kept.inside;
}

function storedArrivals(work: Work): Arrivals {
  const { places } = flagsOf(work.region);
  return v.is(Arrivals, places) ? places : [];
}

function arrange(work: Work): Occupant[] {
  if (!work.built) return [];
  const previous = storedArrivals(work);
  const arrived = new Map(previous.map(({ token, since }) => [token, since]));
  const possible = positionsOf(work.built);
  // Arrivals that no GM has stored go by id, so that every client gives out the same slots.
  const inside = [...insideOf(work)].sort();
  const slots = assignPlaces({ previous, inside, capacity: capacityOf(work.built), wear: work.wear });
  return slots.map(({ token, place: slot }) => {
    const since = arrived.get(token) ?? work.journal.seq;
    const chosen = work.positions.get(token);
    // Ducking on an earlier visit is forgotten.
    const kept = chosen && chosen.seq > since && slot !== null && possible.includes(chosen.position);
    return { token, slot, since, position: kept ? chosen.position : "standing" };
  });
}

/** Who is in the work now, in order of arrival. */
export function occupantsOf(work: Work): Occupant[] {
  const kept = cacheOf(work.scene).of(work);
  kept.occupants ??= arrange(work);
  return kept.occupants;
}

/** Takes in a token's move, change or deletion, and returns the works whose occupants it may have changed. */
export function noteToken(scene: Scene, token: TokenDocument): Work[] {
  const id = idOf(token);
  const cache = cacheOf(scene);
  const at = scene.tokens.has(id) && placementOf(token);
  const box = at && boxOf(at, scene.grid.size);
  return worksOf(scene).filter((work) => {
    const { inside } = cache.of(work);
    const now = box && overlaps(work.extent, box) && isInside(work, token, at);
    // A work that nobody has looked at yet is read afresh when someone does.
    if (!inside) return now || storedArrivals(work).some((stored) => stored.token === id);
    if (now === inside.has(id)) return false;
    if (now) inside.add(id);
    else inside.delete(id);
    cache.invalidate({ in: "occupants", work });
    return true;
  });
}

export const currentArrivals = (work: Work): Arrivals =>
  occupantsOf(work).map(({ token, slot, since }) => ({ token, place: slot, since }));

const areArrivalsStored = (work: Work): boolean =>
  JSON.stringify(currentArrivals(work)) === JSON.stringify(storedArrivals(work));

/** Takes in a write of the arrivals, and says whether it differs from what this client had worked out. */
export function noteArrivals(work: Work): boolean {
  const cache = cacheOf(work.scene);
  if (cache.of(work).occupants && areArrivalsStored(work)) return false;
  cache.invalidate({ in: "occupants", work });
  return true;
}

export async function storeArrivals(work: Work): Promise<void> {
  if (!areArrivalsStored(work)) await writeFlags(work.region, { places: currentArrivals(work) });
}

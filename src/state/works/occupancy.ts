import * as v from "valibot";
import { assignPlaces, positionsOf, quote, type Position } from "../../rules/index.js";
import { flagsOf, idOf, writeFlags } from "../../foundry/flags.js";
import { overlaps, type Box } from "../../geometry/plane.js";
import { isDefeated, isFlying, isObjective, placementOf, type Placement } from "../../foundry/tokens.js";
import { floorOf, worksOf, type Work } from "./works.js";

/** The order of arrival. `since` is how far the journal had got, so that ducking on an earlier visit is forgotten. */
const Places = v.array(v.object({ token: v.string(), place: v.nullable(v.number()), since: v.number() }));
type Places = v.InferOutput<typeof Places>;

export interface Occupant {
  token: string;
  /** Null while it queues for one. */
  place: number | null;
  since: number;
  position: Position;
}

const insides = new WeakMap<Work, Set<string>>();
const occupants = new WeakMap<Work, Occupant[]>();
const offers = new WeakMap<Work, { capacity: number; possible: readonly Position[] }>();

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
  const above = work.built.blueprint !== "house" && at.elevation - floorOf(work.region) > grid.distance / 2;
  return !above && !isObjective(token) && !isFlying(token) && !isDefeated(token);
}

function insideOf(work: Work): Set<string> {
  const inside =
    insides.get(work) ??
    new Set(work.scene.tokens.filter((token) => isInside(work, token, placementOf(token))).map(idOf));
  insides.set(work, inside);
  return inside;
}

function storedPlaces(work: Work): Places {
  const { places } = flagsOf(work.region);
  return v.is(Places, places) ? places : [];
}

function arrange(work: Work): Occupant[] {
  if (!work.built) return [];
  const previous = storedPlaces(work);
  const arrived = new Map(previous.map(({ token, since }) => [token, since]));
  const offer = offers.get(work) ?? { capacity: quote(work.built).capacity, possible: positionsOf(work.built) };
  offers.set(work, offer);
  const { capacity, possible } = offer;
  // Arrivals that no GM has stored go by id, so that every client gives out the same places.
  const inside = [...insideOf(work)].sort();
  const places = assignPlaces({ previous, inside, capacity, wear: work.wear });
  return places.map(({ token, place }) => {
    const since = arrived.get(token) ?? work.journal.seq;
    const chosen = work.positions.get(token);
    const kept = chosen && chosen.seq > since && place !== null && possible.includes(chosen.position);
    return { token, place, since, position: kept ? chosen.position : "standing" };
  });
}

/** Who is in the work now, in order of arrival. */
export function occupantsOf(work: Work): Occupant[] {
  const list = occupants.get(work) ?? arrange(work);
  occupants.set(work, list);
  return list;
}

/** Takes in a token's move, change or deletion, and returns the works whose occupants it may have changed. */
export function noteToken(scene: Scene, token: TokenDocument): Work[] {
  const id = idOf(token);
  const at = scene.tokens.has(id) && placementOf(token);
  const box = at && boxOf(at, scene.grid.size);
  return worksOf(scene).filter((work) => {
    const inside = insides.get(work);
    const now = box && overlaps(work.extent, box) && isInside(work, token, at);
    // A work that nobody has looked at yet is read afresh when someone does.
    if (!inside) return now || storedPlaces(work).some((stored) => stored.token === id);
    if (now === inside.has(id)) return false;
    inside[now ? "add" : "delete"](id);
    forgetPlaces(work);
    return true;
  });
}

function forgetPlaces(work: Work): void {
  occupants.delete(work);
}

export const currentPlaces = (work: Work): Places =>
  occupantsOf(work).map(({ token, place, since }) => ({ token, place, since }));

/** Takes in a write of the places, and says whether it differs from what this client had worked out. */
export function notePlaces(work: Work): boolean {
  const foreseen = occupants.has(work) && JSON.stringify(currentPlaces(work)) === JSON.stringify(storedPlaces(work));
  if (!foreseen) forgetPlaces(work);
  return !foreseen;
}

export async function storePlaces(work: Work): Promise<void> {
  const places = currentPlaces(work);
  if (JSON.stringify(places) !== JSON.stringify(storedPlaces(work))) await writeFlags(work.region, { places });
}

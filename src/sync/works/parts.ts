// This file maintains the parts of works: the Tiles for their art and the Regions for their wire.
import { flagged, readFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { floorOf } from "../../foundry/regions.js";
import { levelsOf, onLevels, tileOrigin } from "../../foundry/versions.js";
import { createMissing, deletePresent, updateAll } from "../../foundry/writes.js";
import { around, type Box } from "../../geometry/plane.js";
import { uniqueBy } from "../../rules/group-by.js";
import { WIRE_MOVEMENT_COST } from "../../rules/works/addons.js";
import { blueprintOf, isBuilding } from "../../rules/works/plan.js";
import { memoized } from "../../state/derived.js";
import { hazardsOf } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import { isUnreadable, worksIn } from "../../state/works/works.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";
import { piecesOf } from "./art/pieces.js";

/** This holds the data of the documents that a work puts on the map, by document type. */
interface Parts {
  Tile: (Box & { _id: string })[];
  Region: { _id: string }[];
}

/**
 * Adds the levels, the flag and the id to a part's data. The id is a hash of `identity`, which defaults to the data, so
 * a part whose data should change is replaced.
 */
const part = <Data extends object>(
  work: Work,
  storey: RegionDocument,
  data: Data,
  identity: object = data,
): Data & { _id: string } => ({
  ...data,
  ...onLevels(levelsOf(storey)),
  ...flagged({ part: { format: FLAG_FORMAT, work: work.id } }),
  _id: stableId(work.id, JSON.stringify(identity), ...levelsOf(storey)),
});

function tilesOf(work: Work): Parts["Tile"] {
  return piecesOf(work).map(({ src, rotation, sort, storey = work.region, ...piece }) => {
    const width = Math.max(1, Math.round(piece.width));
    const height = Math.round(piece.height);
    const origin = tileOrigin(piece, width, height);

    return part(work, storey, {
      x: Math.round(origin.x),
      y: Math.round(origin.y),
      width,
      height,
      rotation,
      sort,
      elevation: floorOf(storey),
      texture: { src },
      hidden: work.hidden,
      locked: true,
    });
  });
}

const ON_FOOT = ["walk", "crawl", "climb"];
const NOT_ON_FOOT = ["fly", "jump", "swim", "burrow"];

/**
 * Lists the movement actions that the game system adds, except for teleports. Ruling: all of those count as on foot.
 */
export const systemActions = (): string[] =>
  Object.entries(CONFIG.Token.movement.actions)
    .filter(([action, { teleport }]) => !teleport && ![...ON_FOOT, ...NOT_ON_FOOT].includes(action))
    .map(([action]) => action);

/**
 * Builds the Regions that slow movement through a work's wire. Ruling: hidden wire slows nobody, because a player's
 * ruler would show where it lies.
 */
function wireOf(work: Work): Parts["Region"] {
  if (work.hidden) return [];
  const { size, distance } = work.scene.grid;
  const added = systemActions();
  const onFoot = [...ON_FOOT.filter((action) => action in CONFIG.Token.movement.actions), ...added];
  const difficulties = Object.fromEntries(onFoot.map((action) => [action, WIRE_MOVEMENT_COST]));
  const spools = hazardsOf(work, "wire", work.built).map((wire) => ({
    ...wire,
    shapes: [{ type: "rectangle", ...around(wire, size / 2) }],
  }));
  const { region, built } = work;
  const belt =
    built && blueprintOf(built).slows ? [{ region, elevation: floorOf(region), shapes: region.toObject().shapes }] : [];
  return [...belt, ...spools].map((wire) => {
    const place = { shapes: wire.shapes, elevation: { bottom: wire.elevation, top: wire.elevation + distance / 2 } };
    const name = t("Addon.wire.name");
    const behaviors = [{ name, type: "modifyMovementCost", system: { difficulties } }];
    return part(
      work,
      wire.region,
      { ...place, name, color: "#777777", behaviors },
      { ...place, ...(added.length > 0 && { added }) },
    );
  });
}

const unique = <Data extends { _id: string }>(parts: Data[]): Data[] => uniqueBy(parts, ({ _id }) => _id);

const makeParts = (work: Work): Parts => ({ Tile: unique(tilesOf(work)), Region: unique(wireOf(work)) });

const cachedParts = memoized(makeParts);

/** A building's art is not cached, because it follows the scene's doors, which can change while the work does not. */
const partsOf = (work: Work): Parts => (isBuilding(work.plan) ? makeParts(work) : cachedParts(work));

/**
 * Creates the missing parts of one type, and deletes those that are no longer wanted. If `only` is given, just the
 * parts of the work with that id are considered.
 */
async function syncParts(scene: Scene, type: keyof Parts, wanted: { _id: string }[], only?: string): Promise<void> {
  const ids = new Set(wanted.map(({ _id }) => _id));
  const present: (TileDocument | RegionDocument)[] = type === "Tile" ? scene.tiles.contents : scene.regions.contents;
  const stale = present.filter((document) => {
    const owner = !ids.has(idOf(document)) && readFlag(document, "part")?.work;
    return !!owner && (!only || owner === only) && !isUnreadable(scene, owner);
  });
  await createMissing(scene, type, wanted);
  await deletePresent(scene, type, stale.map(idOf));
}

export async function syncTiles(scene: Scene, only?: string): Promise<void> {
  const wanted = worksIn(scene, only).flatMap((work) => partsOf(work).Tile);
  await syncParts(scene, "Tile", wanted, only);
  // Foundry can move a scene's Tiles and leave its Regions behind. The art belongs where the cover is, so such Tiles
  // are moved back.
  const displacedTiles = wanted.flatMap(({ _id, x, y, width, height }) => {
    const tile = scene.tiles.get(_id)?._source;
    return tile && (tile.x !== x || tile.y !== y) ? { _id, x, y, width, height } : [];
  });
  await updateAll(scene, "Tile", displacedTiles);
}

export function syncWire(scene: Scene, only?: string): Promise<void> {
  const wanted = worksIn(scene, only).flatMap((work) => partsOf(work).Region);
  return syncParts(scene, "Region", wanted, only);
}

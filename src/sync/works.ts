// Brings a scene's Tiles, wire, walls and stairs into line with its works. Running it again changes nothing.
import * as v from "valibot";
import { FORMAT } from "../storage/journal.js";
import { WIRE_MOVEMENT_COST } from "../rules/index.js";
import { alter, type Alteration } from "../state/works/alterations.js";
import { artOf } from "./art/pieces.js";
import { createMissing, deletePresent, flagged, flagsOf, idOf, stableId, type Stored } from "../foundry/flags.js";
import { isOurRegion, refit } from "../state/works/footprint.js";
import { around } from "../geometry/plane.js";
import { hazardsOf } from "../state/works/hazards.js";
import { barricadesOf, openingsOf, stands, wallsOf } from "../state/works/house.js";
import { storePlaces } from "../state/works/occupancy.js";
import { signature } from "../foundry/tab.js";
import { t } from "../foundry/i18n.js";
import { levelsOf, onLevels, tileOrigin, UNRESTRICTED } from "../foundry/versions.js";
import { everyWorkOf, floorOf, isUnreadable, worksOf, type Work } from "../state/works/works.js";

const Part = v.object({ format: v.literal(FORMAT), work: v.string() });

type Parts = Record<"Tile" | "Region", { _id: string }[]>;

/** A part's id comes from its data, so a part is only ever made or deleted, never updated. */
const part = (work: Work, storey: RegionDocument, data: object, identity: object = data): { _id: string } => ({
  ...data,
  ...onLevels(levelsOf(storey)),
  ...flagged({ part: { format: FORMAT, work: work.id } }),
  _id: stableId(work.id, JSON.stringify(identity), ...levelsOf(storey)),
});

function tilesOf(work: Work): Parts["Tile"] {
  return artOf(work).map(({ src, rotation, sort, storey = work.region, ...piece }) => {
    const [width, height] = [Math.max(1, Math.round(piece.width)), Math.round(piece.height)];
    const origin = tileOrigin(piece, width, height);
    const [x, y] = [Math.round(origin.x), Math.round(origin.y)];
    return part(work, storey, {
      x,
      y,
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

function wireOf(work: Work): Parts["Region"] {
  const { size, distance } = work.scene.grid;
  const onFoot = ["walk", "crawl", "climb"].filter((action) => action in CONFIG.Token.movement.actions);
  const difficulties = Object.fromEntries(onFoot.map((action) => [action, WIRE_MOVEMENT_COST]));
  return hazardsOf(work, "wire", work.built).map((wire) => {
    const place = {
      shapes: [{ type: "rectangle", ...around(wire, size / 2) }],
      elevation: { bottom: wire.elevation, top: wire.elevation + distance / 2 },
    };
    const name = t("Addon.wire.name");
    const behaviors = [{ name, type: "modifyMovementCost", system: { difficulties } }];
    return part(work, wire.region, { ...place, name, color: "#777777", behaviors }, place);
  });
}

const unique = (parts: { _id: string }[]): { _id: string }[] => [
  ...new Map(parts.map((data) => [data._id, data])).values(),
];

const drawn = new WeakMap<Work, Parts>();

function partsOf(work: Work): Parts {
  const parts = drawn.get(work) ?? { Tile: unique(tilesOf(work)), Region: unique(wireOf(work)) };
  // A house's art follows the scene's doors too.
  if (work.plan.blueprint !== "house") drawn.set(work, parts);
  return parts;
}

async function syncParts(scene: Scene, type: keyof Parts, present: Stored[]): Promise<void> {
  const wanted = worksOf(scene).flatMap((work) => partsOf(work)[type]);
  const ids = new Set(wanted.map(({ _id }) => _id));
  const stale = present.filter((document) => {
    const { part } = flagsOf(document);
    return v.is(Part, part) && !ids.has(idOf(document)) && !isUnreadable(scene, part.work);
  });
  await createMissing(scene, type, wanted);
  await deletePresent(scene, type, stale.map(idOf));
}

/** What the scene's houses want of its walls and stair Regions, by id. */
function alterationsOf(scene: Scene): Map<string, Alteration> {
  const wanted = new Map<string, Alteration>();
  for (const work of worksOf(scene)) {
    const want = (id: string, values: Alteration["values"]): void => {
      wanted.set(id, { work: work.id, values: { ...wanted.get(id)?.values, ...values } });
    };
    for (const { id } of stands(work, "firing-holes") ? wallsOf(work) : []) {
      if (work.links.hole.has(id)) want(id, { sight: UNRESTRICTED, light: UNRESTRICTED });
    }
    for (const { id, kind } of barricadesOf(work)) {
      const forced = work.breached.has(id);
      if (kind === "door") want(id, { ds: CONST.WALL_DOOR_STATES[forced ? "OPEN" : "LOCKED"] });
      else if (forced) want(id, { move: UNRESTRICTED });
    }
    // A door can be opened, but a window lets nobody through unless it is changed.
    for (const { id, kind } of stands(work, "barricades") ? openingsOf(work) : []) {
      if (kind === "window" && work.links.escape.has(id)) want(id, { move: UNRESTRICTED });
    }
    if (work.ladderUp && stands(work, "stairs-removed"))
      for (const id of work.links.stair) want(id, { disabled: true });
  }
  return wanted;
}

async function syncAlterations(scene: Scene): Promise<void> {
  const wanted = alterationsOf(scene);
  const spared = (work: string): boolean => isUnreadable(scene, work);
  const walls = scene.walls.contents.flatMap((wall) => {
    const update = alter(wall, wanted.get(idOf(wall)), spared);
    return update ? [{ ...update, _id: wall.id }] : [];
  });
  if (walls.length > 0) await scene.updateEmbeddedDocuments("Wall", walls, signature(scene));
  for (const region of scene.regions.contents) {
    for (const behavior of region.behaviors.contents) {
      const update = alter(behavior, wanted.get(idOf(region)), spared);
      if (update) await behavior.update(update, signature(scene));
    }
  }
}

export async function reconcileWorks(scene: Scene): Promise<void> {
  const cleared = everyWorkOf(scene).filter(({ demolished, region }) => demolished && isOurRegion(region));
  await deletePresent(
    scene,
    "Region",
    cleared.map(({ id }) => id),
  );
  for (const work of worksOf(scene)) {
    const update = {
      ...refit(work),
      ...(isOurRegion(work.region) && work.region.name !== work.name && { name: work.name }),
    };
    if (Object.keys(update).length > 0) await work.region.update(update);
  }
  for (const work of worksOf(scene)) await storePlaces(work);
  await syncParts(scene, "Tile", scene.tiles.contents);
  await syncParts(scene, "Region", scene.regions.contents);
  await syncAlterations(scene);
}

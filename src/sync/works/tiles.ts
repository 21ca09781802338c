// This file maintains the Tiles that show the art of works.
import { getFloorElevation } from "../../foundry/regions.js";
import { computeTileOrigin } from "../../foundry/versions.js";
import { updateSceneDocuments } from "../../foundry/writes.js";
import type { Box } from "../../geometry/plane.js";
import { isBuilding } from "../../rules/works/plan.js";
import { memoized } from "../../state/derived.js";
import { isSecretFromPlayers } from "../../state/works/hazard-secrets.js";
import type { Work } from "../../state/works/work.js";
import { listWorks } from "../../state/works/works.js";
import type { UpkeepTask } from "../upkeep-task.js";
import { listArtPieces } from "./art/pieces.js";
import { buildPartData, listStalePartIds, syncParts } from "./parts.js";

type TileData = Box & { _id: string; sort: number };

/**
 * Tiles at one elevation stack by `sort`, so this value puts the art over a map that is made of Tiles. Tokens are drawn
 * over those Tiles whatever their `sort`.
 */
const LOWEST_ART_SORT = 1_000_000;

function buildTileParts(work: Work): TileData[] {
  return listArtPieces(work).map(
    ({ src, rotation, sort, storey = work.region, hidden = isSecretFromPlayers(work), alpha, ...piece }) => {
      const width = Math.max(1, Math.round(piece.width));
      const height = Math.round(piece.height);
      const origin = computeTileOrigin(piece, width, height);

      const data = {
        x: Math.round(origin.x),
        y: Math.round(origin.y),
        width,
        height,
        rotation,
        sort,
        elevation: getFloorElevation(storey),
        texture: { src },
        hidden,
        locked: true,
        ...(alpha && { alpha }),
      };
      return buildPartData(work, storey, { ...data, sort: LOWEST_ART_SORT + sort }, data);
    },
  );
}

const getCachedTileParts = memoized(buildTileParts);

/** A building's art is not cached, because it follows the scene's doors, which can change while the work does not. */
const listTileParts = (work: Work): TileData[] =>
  isBuilding(work.plan) ? buildTileParts(work) : getCachedTileParts(work);

/**
 * Foundry can move a scene's Tiles and leave its Regions behind. The art belongs where the cover is, so such Tiles are
 * moved back. Art from an earlier release is lifted over the map's own Tiles.
 */
const listDisplacedTileUpdates = (scene: Scene, wanted: TileData[]): { _id: string }[] =>
  wanted.flatMap(({ _id, x, y, width, height, sort }) => {
    const tile = scene.tiles.get(_id)?._source;
    if (tile?.sort === sort - LOWEST_ART_SORT) return { _id, x, y, width, height, sort };
    return tile && (tile.x !== x || tile.y !== y) ? { _id, x, y, width, height } : [];
  });

export const tilesTask: UpkeepTask = {
  runsAfter: ["anything", "workEntries"],
  perWork: true,
  writes: ["Tile"],
  async run(scene, only) {
    const wanted = await syncParts(scene, "Tile", listTileParts, only);
    await updateSceneDocuments(scene, "Tile", listDisplacedTileUpdates(scene, wanted));
  },
  isDone(scene) {
    const wanted = listWorks(scene).flatMap(listTileParts);
    return (
      wanted.every(({ _id }) => scene.tiles.has(_id)) &&
      listStalePartIds(scene, "Tile", wanted).length === 0 &&
      listDisplacedTileUpdates(scene, wanted).length === 0
    );
  },
};

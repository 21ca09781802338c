// On Foundry v13, changing a scene's padding moves everything on the scene except its Regions. This file moves the
// Regions that Dig In created to match.
import { enqueue } from "../commands/transport/queue.js";
import { updateDocument } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { getRegionOutline, isDrawnZone, toPolygonShape } from "../foundry/regions.js";
import type { Point } from "../geometry/plane.js";
import { isOurRegion } from "../state/works/laid-regions.js";
import { ignoreRefusal } from "./ignore-refusal.js";

interface PaddingSnapshot {
  landmark: Point;
  outlines: Map<RegionDocument, string>;
}

/**
 * Returns the position of a token or a Tile. Foundry moves those with the map, if it moves anything, so the position
 * shows how far the map has shifted.
 */
function getLandmarkPosition({ tokens, tiles }: Scene): Point {
  const { x, y } = tokens.contents[0]?._source ?? tiles.contents[0]?._source ?? {};
  return { x: x ?? 0, y: y ?? 0 };
}

const serializeOutline = (region: RegionDocument): string => JSON.stringify(getRegionOutline(region));

async function shiftUnmovedRegions(scene: Scene, { outlines }: PaddingSnapshot, offset: Point): Promise<void> {
  for (const [region, shape] of outlines) {
    const [ring, secondRing] = getRegionOutline(region);
    if (!ring || secondRing || shape !== serializeOutline(region) || !scene.regions.has(idOf(region))) continue;
    await updateDocument(region, {
      shapes: [toPolygonShape(ring.map(({ x, y }) => ({ x: x + offset.x, y: y + offset.y })))],
    });
  }
}

export function watchPadding(): void {
  const snapshots = new WeakMap<Scene, PaddingSnapshot>();
  Hooks.on("preUpdateScene", (scene, changes) => {
    if (!("padding" in changes)) return;
    const ourRegions = scene.regions.filter((region) => isOurRegion(region) || isDrawnZone(region));
    snapshots.set(scene, {
      landmark: getLandmarkPosition(scene),
      outlines: new Map(ourRegions.map((region) => [region, serializeOutline(region)])),
    });
  });
  Hooks.on("updateScene", (scene, changed, _options, userId) => {
    const before = snapshots.get(scene);
    if (!before || userId !== game.user.id || !("padding" in changed)) return;
    snapshots.delete(scene);
    const { x, y } = getLandmarkPosition(scene);
    const offset = { x: x - before.landmark.x, y: y - before.landmark.y };
    // A change of size stretches the map, so no single offset would be right for every Region.
    const stretched = ["width", "height", "grid"].some((key) => key in changed);
    if (!stretched && (offset.x !== 0 || offset.y !== 0))
      ignoreRefusal(enqueue(() => shiftUnmovedRegions(scene, before, offset)));
  });
}

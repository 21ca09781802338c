// On v13 a change of a scene's padding moves everything on it but its Regions. Those that Dig In made are moved here.
import { enqueue } from "../commands/transport/queue.js";
import { write } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { isDrawnZone, outlineOf, polygon } from "../foundry/regions.js";
import type { Point } from "../geometry/plane.js";
import { isOurRegion } from "../state/works/footprint.js";
import { ignoreRefusal } from "./ignore-refusal.js";

interface Before {
  landmark: Point;
  outlines: Map<RegionDocument, string>;
}

/** Something that Foundry moves with the map, if it moves anything. */
function landmarkOn({ tokens, tiles }: Scene): Point {
  const { x, y } = tokens.contents[0]?._source ?? tiles.contents[0]?._source ?? {};
  return { x: x ?? 0, y: y ?? 0 };
}

const shapeOf = (region: RegionDocument): string => JSON.stringify(outlineOf(region));

async function catchUp(scene: Scene, { outlines }: Before, by: Point): Promise<void> {
  for (const [region, shape] of outlines) {
    const [ring, other] = outlineOf(region);
    if (!ring || other || shape !== shapeOf(region) || !scene.regions.has(idOf(region))) continue;
    await write(region, { shapes: [polygon(ring.map(({ x, y }) => ({ x: x + by.x, y: y + by.y })))] });
  }
}

export function watchPadding(): void {
  const noted = new WeakMap<Scene, Before>();
  Hooks.on("preUpdateScene", (scene, changes) => {
    if (!("padding" in changes)) return;
    const ours = scene.regions.filter((region) => isOurRegion(region) || isDrawnZone(region));
    noted.set(scene, { landmark: landmarkOn(scene), outlines: new Map(ours.map((one) => [one, shapeOf(one)])) });
  });
  Hooks.on("updateScene", (scene, changed, _options, userId) => {
    const before = noted.get(scene);
    if (!before || userId !== game.user.id || !("padding" in changed)) return;
    noted.delete(scene);
    const { x, y } = landmarkOn(scene);
    const by = { x: x - before.landmark.x, y: y - before.landmark.y };
    // A new size stretches the map, so that no one distance is right for all.
    const stretched = ["width", "height", "grid"].some((key) => key in changed);
    if (!stretched && (by.x !== 0 || by.y !== 0)) ignoreRefusal(enqueue(() => catchUp(scene, before, by)));
  });
}

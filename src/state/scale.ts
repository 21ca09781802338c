import { METRES_PER_FOOT } from "../rules/arithmetic.js";
import type { Length } from "../systems/adapter-damage.js";
import { getSceneRecord } from "./scene-journal.js";

const LENGTH_UNITS = [
  { names: /^(m|met(re|er)s?)$/, metres: 1 },
  { names: /^(ft|feet|foot|')$/, metres: METRES_PER_FOOT },
  { names: /^(yds?|yards?)$/, metres: 0.9144 },
  { names: /^(km|kilomet(re|er)s?)$/, metres: 1000 },
  { names: /^(mi|miles?)$/, metres: 1609.344 },
];

/** Returns the length of one space in metres, from the scene's units or else from the figure that the GM entered. */
export function findMetresPerSpace(scene: Scene): number | undefined {
  const units = scene.grid.units.trim().toLowerCase().replace(/\.$/, "");
  const unit = LENGTH_UNITS.find(({ names }) => names.test(units));
  if (unit) return unit.metres * scene.grid.distance;
  return getSceneRecord(scene).metres;
}

/** A space is taken to be this long on a scene whose units are not known. */
const USUAL_METRES_PER_SPACE = 1.5;

/** A length in feet is a hair short of whole spaces on a scene in metres, and the other way round. */
const CONVERSION_TOLERANCE = 0.1;

export function toWholeSpaces(scene: Scene, length: Length): number {
  const spaces =
    "spaces" in length ? length.spaces : length.metres / (findMetresPerSpace(scene) ?? USUAL_METRES_PER_SPACE);
  return Math.floor(spaces + CONVERSION_TOLERANCE);
}

import { sceneRecord } from "./scene-journal.js";

const UNITS = [
  { names: /^(m|met(re|er)s?)$/, metres: 1 },
  { names: /^(ft|feet|foot|')$/, metres: 0.3048 },
  { names: /^(yds?|yards?)$/, metres: 0.9144 },
  { names: /^(km|kilomet(re|er)s?)$/, metres: 1000 },
  { names: /^(mi|miles?)$/, metres: 1609.344 },
];

/** The length of one space, from the scene's units or else from what the GM said. */
export function metresPerSpace(scene: Scene): number | undefined {
  const units = scene.grid.units.trim().toLowerCase().replace(/\.$/, "");
  const known = UNITS.find(({ names }) => names.test(units));
  if (known) return known.metres * scene.grid.distance;
  return sceneRecord(scene).metres;
}

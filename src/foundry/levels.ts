// This file compares levels that may be unknown. A level is unknown on v13, and where a macro or a waypoint omits it.
import { listLevelIds } from "./versions.js";

/** An unknown level matches every other. */
export const isSameLevel = (level: string | undefined, otherLevel: string | undefined): boolean =>
  !level || !otherLevel || level === otherLevel;

/** Returns false only if the level is known, and the wall or Region is confined to other levels. */
export function mayBeOnLevel(document: RegionDocument | WallDocument, level: string | undefined): boolean {
  const levels = listLevelIds(document);
  return levels.length === 0 || levels.some((id) => isSameLevel(id, level));
}

// This file finds the traps and mines that a token can search for or clear.
import type { StoredSearch } from "../../storage/scene-record.js";
import { findTokenSide } from "../characters/sides.js";
import { getSceneRecord } from "../scene-journal.js";
import { listPlacedHazards } from "../works/hazards.js";
import { getTriggerRadius } from "../works/trap-paths.js";
import type { PlacedHazard, Work } from "../works/work.js";
import { listWorks } from "../works/works.js";
import { isTokenNear } from "./breakables.js";

export interface WorkTrap {
  work: Work;
  trap: PlacedHazard;
}

/**
 * Lists the other side's traps that have yet to go off or be cleared, up to so many spaces from a token. The distance
 * is counted from where a trap is set off, so that nobody has to walk into a mine's radius to deal with it.
 */
export function listTrapsNear(scene: Scene, token: TokenDocument, spaces: number): WorkTrap[] {
  const side = findTokenSide(token);
  return listWorks(scene)
    .filter((work) => work.side !== side && work.hazards.size > 0)
    .flatMap((work) =>
      listPlacedHazards(work, "trap", work.built)
        .filter(({ state }) => state !== "spent" && state !== "cleared")
        .filter((trap) => isTokenNear(token, work, trap, spaces + getTriggerRadius(work)))
        .map((trap) => ({ work, trap })),
    );
}

export function listSearches(scene: Scene): StoredSearch[] {
  const { searches, undoneSearches } = getSceneRecord(scene);
  return searches.filter(({ id }) => !undoneSearches.has(id));
}

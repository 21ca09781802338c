// These functions find the work, the token or the Region that a command names, and refuse if the sender may not use it.
import { ownsActor } from "../foundry/ownership.js";
import { isRegionPlayerOwned } from "../foundry/versions.js";
import { toViewer } from "../state/seen/viewer.js";
import { knowsWork } from "../state/seen/works.js";
import type { Work } from "../state/works/work.js";
import { findWork } from "../state/works/works.js";
import { findOpenJob, type Job } from "../storage/works/record.js";
import type { CommandContext } from "./command.js";
import { refuse } from "./refusal.js";

/** Returns the work with this id. A work that is secret from the sender is refused as if it did not exist. */
export function requireKnownWork({ scene, user }: CommandContext, id: string): Work {
  const work = findWork(scene, id);
  return work && knowsWork(work, toViewer(user)) ? work : refuse("no-work");
}

export const requireWork = ({ scene }: CommandContext, id: string): Work => findWork(scene, id) ?? refuse("no-work");

export const requireOpenJob = (work: Work): Job => findOpenJob(work) ?? refuse("no-site");

export function requireOwnToken({ scene, user }: CommandContext, id: string): TokenDocument {
  const token = scene.tokens.get(id) ?? refuse("no-token");
  return ownsActor(user, token.actor) ? token : refuse("not-owner");
}

/** Refuses a Region that cannot become a work or a zone, because a player could change it or it has no shape. */
export function checkRegionIsUsable(region: RegionDocument): void {
  if (isRegionPlayerOwned(region)) refuse("players-region");
  if (region.polygons.length === 0) refuse("empty-region");
}

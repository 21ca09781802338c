// What each viewer may know of.
import { t } from "../foundry/i18n.js";
import type { Who } from "../storage/requests.js";
import type { SitrepInPlay } from "./sitrep/sitrep.js";
import type { Work } from "./works/work.js";
import { worksOf } from "./works/works.js";

/** Players know their own side's works, unless the GM has hidden them. */
export const isPublic = (work: Work): boolean => work.side === "pc" && !work.hidden;

export const knows = (user: User, work: Work): boolean => user.isGM || isPublic(work);

export const worksKnownTo = (user: User, scene: Scene): Work[] => worksOf(scene).filter((work) => knows(user, work));

export const isHidden = (scene: Scene, who: Who): boolean => scene.tokens.get(who.token ?? "")?.hidden ?? who.hidden;

/** A name that may be shown: to everyone, unless `toGm`. */
export function nameOf(scene: Scene, who: Who, toGm = false): string {
  return isHidden(scene, who) && !toGm ? t("Common.someone") : who.name;
}

export const seesToken = (token: TokenDocument): boolean => game.user.isGM || !token.hidden;

/** An objective's name that may be shown: to everyone, unless `toGm`. */
export function objectiveName({ sitrep, run }: SitrepInPlay, id: string, toGm = false): string {
  const token = sitrep.scene.tokens.get(id);
  if (token) return token.hidden && !toGm ? t("Sitrep.anObjective") : token.name;
  return (toGm || !run.unseen.has(id) ? run.names.get(id) : undefined) ?? t("Sitrep.anObjective");
}

/** The objectives that may be shown: to everyone, unless `toGm`. */
export const shownObjectives = ({ sitrep, run }: SitrepInPlay, toGm = false): string[] =>
  run.setup.objectives.filter((id) => toGm || !(sitrep.scene.tokens.get(id)?.hidden ?? run.unseen.has(id)));

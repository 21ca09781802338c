// This file tells a character's owner what the character can do now and where, and why an expected action is missing.
import { t } from "../../foundry/i18n.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { isOnLevel } from "../../foundry/versions.js";
import { getBoxCentre } from "../../geometry/plane.js";
import { getPlanCapacity, isWall, listAvailableAddons } from "../../rules/works/plan.js";
import { isDefeated } from "../../state/characters/in-fight.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { findCoverChoices, findSeenCover, findShownShelter, type SeenCover } from "../../state/seen/cover.js";
import { countTakenSlots, isNextToEnemyWorks, listKnownWorks, listSeenOccupants } from "../../state/seen/works.js";
import type { SeenWork } from "../../state/works/work.js";
import { findOpenJob } from "../../storage/works/record.js";
import { isCoverAutomatic } from "../../systems/system.js";
import { isPreparing } from "../next-step/readiness.js";
import { isAddonUseful } from "../works/planning/useful-addons.js";
import type { Advice } from "./advice.js";
import { findNearestArea } from "./nearest.js";
import { listSitrepAdvice } from "./sitrep-advice.js";

function hasRoomForAnother(work: SeenWork): boolean {
  const plan = work.built ?? work.plan;
  return isWall(plan) || countTakenSlots(listSeenOccupants(work)) < getPlanCapacity(plan);
}

/** Explains the actions that a token in cover lacks. */
function listAdviceInCover({ work, directional }: SeenCover, token: TokenDocument): Advice[] {
  const plan = work?.built;
  const lacksStep =
    !!plan &&
    !directional &&
    listAvailableAddons(plan).includes("firing-step") &&
    isAddonUseful(plan, "firing-step") &&
    !findCoverChoices(token)?.positions.includes("ducked");
  const texts = [lacksStep && t("Advice.noFiringStep"), !game.user.isGM && isCoverAutomatic() && t("Advice.automatic")];
  return texts.filter((text) => text !== false).map((text) => ({ text, chapter: "cover" }));
}

/** Says where a token that has no cover can find some, or why it has none where it stands. */
function findAdviceWithoutCover(scene: Scene, token: TokenDocument): Advice | undefined {
  const reason = findShownShelter(token, false);
  if (typeof reason === "string") return { text: t(`Advice.${reason}`), chapter: "cover" };
  const shelters = listKnownWorks(scene).filter(
    (work) =>
      work.side === findTokenSide(token) &&
      work.regions.some((region) => isOnLevel(region, getTokenPlacement(token).level)) &&
      hasRoomForAnother(work),
  );
  const finished = shelters.filter(({ built }) => built);
  const work = findNearestArea(scene, token, finished.length > 0 ? finished : shelters);
  if (!work) return undefined;
  const finishedKey = isWall(work.plan) ? "Advice.standAtWall" : "Advice.moveInto";
  const text = t(work.built ? finishedKey : "Advice.unfinished", { name: work.name });
  return { text, place: getBoxCentre(work.bounds), chapter: "cover" };
}

function listCoverAdvice(scene: Scene, token: TokenDocument): Advice[] {
  const cover = findSeenCover(token);
  if (cover) return listAdviceInCover(cover, token);
  const atEnemyWorks = isNextToEnemyWorks(token) && { text: t("Advice.enemyWorks"), chapter: "cover" as const };
  return [atEnemyWorks, findAdviceWithoutCover(scene, token)].filter((advice) => !!advice);
}

/** Says why there is nothing to build. Returns undefined if there is, or if nobody would expect there to be. */
function findBuildingAdvice(scene: Scene, hasOtherAdvice: boolean): Advice | undefined {
  if (listKnownWorks(scene).some(findOpenJob)) return undefined;
  if (isPreparing(scene) && !game.user.isGM) return { text: t("Advice.propose"), chapter: "preparation" };
  return hasOtherAdvice
    ? undefined
    : { text: t(game.user.isGM ? "Advice.noSiteGm" : "Advice.noSite"), chapter: "building" };
}

export function listAdvice(scene: Scene, token: TokenDocument | null | undefined): Advice[] {
  if (token && isDefeated(token)) return [{ text: t("Advice.defeated"), chapter: "sitrep" }];
  const onMap: Advice[] = token
    ? [...listSitrepAdvice(scene, token), ...listCoverAdvice(scene, token)]
    : [{ text: t("Advice.noToken"), chapter: "cover" }];
  const building = findBuildingAdvice(scene, !!token && (onMap.length > 0 || !!findSeenCover(token)));
  return building ? [...onMap, building] : onMap;
}

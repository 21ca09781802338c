// This file says where a token must go to take part in the sitrep, or why there is nothing for it to do there.
import { areAdjacent, getTokenCentre } from "../../foundry/grid.js";
import { type Key, t } from "../../foundry/i18n.js";
import { getBoxCentre } from "../../geometry/plane.js";
import { hasZones, isHaul, isLastStand } from "../../rules/sitrep/mechanics.js";
import { getPreset } from "../../rules/sitrep/presets.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { formatTokenName } from "../../state/seen/names.js";
import { findSeenInPlay, findSeenLoad, listSeenObjectives } from "../../state/seen/sitrep.js";
import { listSeenZones, mustBeDestroyed } from "../../state/seen/zones.js";
import { canReachLoad, isHandling } from "../../state/sitrep/carrying.js";
import { whyNotExtract } from "../../state/sitrep/extraction.js";
import type { SeenInPlay, Zone } from "../../state/sitrep/sitrep.js";
import { isInZone } from "../../state/sitrep/zones.js";
import type { Advice } from "./advice.js";
import { findNearestArea, findNearestToken } from "./nearest.js";
import { listObjectivesWorthInteracting } from "./sitrep-actions.js";

type SitrepAdvice = Omit<Advice, "chapter">;

function adviseOnInteracting(inPlay: SeenInPlay, token: TokenDocument): SitrepAdvice | undefined {
  const { scene } = inPlay.sitrep;
  const objectives = listObjectivesWorthInteracting(inPlay, token);
  const nearest = findNearestToken(scene, token, objectives);
  if (!nearest) return { text: t("Advice.nothingToInteract") };
  if (objectives.some((objective) => areAdjacent(scene, token, objective))) return undefined;
  return { text: t("Advice.goToInteract", { name: formatTokenName(nearest) }), place: getTokenCentre(scene, nearest) };
}

const pointToZone = (key: Key, { region, bounds }: Zone): SitrepAdvice => ({
  text: t(key, { name: region.name }),
  place: getBoxCentre(bounds),
});

function adviseOnZones(inPlay: SeenInPlay, token: TokenDocument): SitrepAdvice | undefined {
  const { sitrep, state } = inPlay;
  const isOpen = (id: string): boolean => !state.removed.includes(id) && !mustBeDestroyed(inPlay, id);
  const scoring = listSeenObjectives(inPlay).filter(isOpen);
  const zones = listSeenZones(sitrep.scene).filter(({ id }) => scoring.includes(id));
  const keepsEnemyOut = getPreset(sitrep).measure === "left" && findTokenSide(token) === "pc";
  const entered = zones.find((zone) => isInZone(sitrep.scene, zone, token));
  if (entered && !keepsEnemyOut) return { text: t("Advice.stayIn", { name: entered.region.name }) };
  const nearest = findNearestArea(sitrep.scene, token, zones);
  return nearest && pointToZone(keepsEnemyOut ? "Advice.keepOut" : "Advice.standIn", nearest);
}

function adviseOnCarrying(inPlay: SeenInPlay, token: TokenDocument): SitrepAdvice | undefined {
  const { scene } = inPlay.sitrep;
  const load = findSeenLoad(inPlay);
  if (load && !inPlay.state.secured && !isHandling(inPlay, token) && !canReachLoad(scene, token, load))
    return { text: t("Advice.goToHandle", { name: formatTokenName(load) }), place: getTokenCentre(scene, load) };
  const exits = listSeenZones(scene).filter(({ role }) => role === "extraction");
  const exit = whyNotExtract(inPlay, token) === "not-in-zone" && findNearestArea(scene, token, exits);
  return exit ? pointToZone("Advice.goToExtract", exit) : undefined;
}

function findSitrepAdvice(inPlay: SeenInPlay, token: TokenDocument): SitrepAdvice | undefined {
  if (!findTokenSide(token)) return { text: t("Advice.noSide") };
  if (isLastStand(inPlay.sitrep)) return undefined;
  if (isHaul(inPlay.sitrep)) return adviseOnCarrying(inPlay, token);
  return hasZones(inPlay.sitrep) ? adviseOnZones(inPlay, token) : adviseOnInteracting(inPlay, token);
}

export function listSitrepAdvice(scene: Scene, token: TokenDocument): Advice[] {
  const inPlay = findSeenInPlay(scene);
  const advice = inPlay && !inPlay.state.outcome && findSitrepAdvice(inPlay, token);
  return advice ? [{ ...advice, chapter: "sitrep" }] : [];
}

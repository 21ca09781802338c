// This file lists the sitrep actions that a token can take from where it stands.
import { areAdjacent } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import type { PointlessInteractReason } from "../../rules/sitrep/mechanic.js";
import { isHaul, isLastStand } from "../../rules/sitrep/mechanics.js";
import { findInteractRefusal } from "../../rules/sitrep/play.js";
import { getPreset } from "../../rules/sitrep/presets.js";
import { isHeldByBoth } from "../../rules/sitrep/scoring/haul.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { formatTokenName } from "../../state/seen/names.js";
import { findSeenInPlay, findSeenLoad, listSeenObjectives } from "../../state/seen/sitrep.js";
import { listSeenTokensById } from "../../state/seen/tokens.js";
import { listSurveyableZones } from "../../state/seen/zones.js";
import { canReachLoad, isHandling } from "../../state/sitrep/carrying.js";
import { listExtractions, whyNotExtract, wouldSecureLoad } from "../../state/sitrep/extraction.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { submitCommand } from "../framework/submit-command.js";
import { askForDamage } from "../sitrep/gm-tools.js";
import { beginInteract } from "../sitrep/interact.js";
import { findNearestToken } from "./nearest.js";
import type { TokenAction } from "./token-action.js";

/**
 * Lists the objectives that are in play for the token's side, each with the reason why an Interact would be pointless.
 */
function listInteractTargets(
  inPlay: SeenInPlay,
  token: TokenDocument,
): { objective: TokenDocument; whyNot: PointlessInteractReason | null }[] {
  const { sitrep, run, state } = inPlay;
  const side = findTokenSide(token);
  return listSeenTokensById(sitrep.scene, listSeenObjectives(inPlay))
    .filter((objective) => !state.removed.includes(idOf(objective)))
    .map((objective) => ({
      objective,
      whyNot: side && findInteractRefusal(run.setup, state, { side, objective: idOf(objective) }),
    }))
    .filter(({ whyNot }) => whyNot !== "cannot-score" && !isLastStand(sitrep));
}

export const listObjectivesWorthInteracting = (inPlay: SeenInPlay, token: TokenDocument): TokenDocument[] =>
  listInteractTargets(inPlay, token).flatMap(({ objective, whyNot }) => (whyNot ? [] : objective));

function listInteractActions(inPlay: SeenInPlay, token: TokenDocument): TokenAction[] {
  const { scene } = inPlay.sitrep;
  const adjacent = listInteractTargets(inPlay, token)
    .map(({ objective }) => objective)
    .filter((objective) => areAdjacent(scene, token, objective));
  // If no objective is adjacent, the nearest worthwhile one is offered, so that the refusal can explain the problem and
  // the GM can overrule it.
  const closest = findNearestToken(scene, token, listObjectivesWorthInteracting(inPlay, token));
  return (adjacent.length > 0 || !closest ? adjacent : [closest]).map((objective) => ({
    id: `interact-${idOf(objective)}`,
    icon: "hand-pointer",
    label: t("Action.interact", { objective: formatTokenName(objective) }),
    run: () => beginInteract(scene, token, objective),
  }));
}

function listHandlingActions(inPlay: SeenInPlay, token: TokenDocument): TokenAction[] {
  const { sitrep, state } = inPlay;
  const { scene } = sitrep;
  const load = findSeenLoad(inPlay);
  if (!load) return [];
  const args = { token: idOf(token) };
  const labelParams = { objective: formatTokenName(load) };
  const { frozenBy = "handling" } = getPreset(sitrep);
  if (!isHandling(inPlay, token)) {
    const handle = {
      id: "handle",
      icon: "hand-fist",
      label: t(`Action.handle.${frozenBy}`, labelParams),
      run: () => submitCommand(scene, "handle", args),
    };
    return findTokenSide(token) && canReachLoad(scene, token, load) ? [handle] : [];
  }
  const release = {
    id: "release",
    icon: "hand",
    label: t("Action.release", labelParams),
    run: () => submitCommand(scene, "release", args),
  };
  const wrest = {
    id: "wrest",
    icon: "people-pulling",
    label: t("Action.wrest", labelParams),
    run: () => beginInteract(scene, token, load),
  };
  return frozenBy === "handling" && isHeldByBoth(state) ? [release, wrest] : [release];
}

function listExtractActions(inPlay: SeenInPlay, token: TokenDocument): TokenAction[] {
  if (whyNotExtract(inPlay, token)) return [];
  const load = wouldSecureLoad(inPlay, token) && findSeenLoad(inPlay);
  const label = load ? t("Action.extractWith", { objective: formatTokenName(load) }) : t("Action.extract");
  return [
    {
      id: "extract",
      icon: "person-through-window",
      label,
      run: () => submitCommand(inPlay.sitrep.scene, "extract", { token: idOf(token) }),
    },
  ];
}

const listSurveyActions = (inPlay: SeenInPlay, token: TokenDocument): TokenAction[] =>
  listSurveyableZones(inPlay, token).map(({ id, region }) => ({
    id: `survey-${id}`,
    icon: "magnifying-glass",
    label: t("Action.survey", { zone: region.name }),
    run: () => submitCommand(inPlay.sitrep.scene, "survey", { token: idOf(token), zone: id }),
  }));

/** Lists the GM's actions that undo the extraction of a token that has left the map. */
function listUnextractActions(inPlay: SeenInPlay, token: TokenDocument): TokenAction[] {
  const extractions = game.user.isGM ? listExtractions(inPlay).filter((event) => event.token === token.id) : [];
  return extractions.map(({ id }) => ({
    id: "unextract",
    icon: "rotate-left",
    label: t("Action.unextract"),
    run: () => submitCommand(inPlay.sitrep.scene, "undoEvent", { event: id }),
  }));
}

export function listSitrepActions(scene: Scene, token: TokenDocument): TokenAction[] {
  const inPlay = findSeenInPlay(scene);
  if (!inPlay) return [];
  const listersWhileRunning = isHaul(inPlay.sitrep)
    ? [listHandlingActions, listExtractActions]
    : [listInteractActions, listSurveyActions];
  return [...(inPlay.state.outcome ? [] : listersWhileRunning), listUnextractActions].flatMap((listActions) =>
    listActions(inPlay, token),
  );
}

/** Lists the GM's action that damages an objective, if the objective has HP. */
export function listObjectiveActions(scene: Scene, token: TokenDocument): TokenAction[] {
  const inPlay = game.user.isGM && findSeenInPlay(scene);
  if (!inPlay || inPlay.state.outcome || inPlay.state.hp === null || findSeenLoad(inPlay) !== token) return [];
  return [{ id: "damage", icon: "burst", label: t("GmTools.damage"), run: () => askForDamage(scene) }];
}

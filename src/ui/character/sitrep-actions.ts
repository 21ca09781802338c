// This file lists the sitrep actions that a token can take from where it stands.
import { areAdjacent, middleOf } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { sideOf } from "../../foundry/tokens.js";
import { distance, nearest } from "../../geometry/plane.js";
import type { Pointless } from "../../rules/sitrep/mechanic.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { interactRefusal } from "../../rules/sitrep/play.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { isHeldByBoth } from "../../rules/sitrep/scoring/haul.js";
import { nameOf } from "../../state/seen/names.js";
import { seenInPlay, seenLoad, seenObjectives } from "../../state/seen/sitrep.js";
import { seenTokensById } from "../../state/seen/tokens.js";
import { surveyable } from "../../state/seen/zones.js";
import { canReach, extractionsOf, isHandling, whyNotExtract, wouldSecure } from "../../state/sitrep/carrying.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { order } from "../framework/order.js";
import { askForDamage } from "../sitrep/gm-tools.js";
import { beginInteract } from "../sitrep/interact.js";
import type { TokenAction } from "./token-action.js";

function interacts(inPlay: SeenInPlay, token: TokenDocument): TokenAction[] {
  const {
    sitrep: { scene },
    run,
    state,
  } = inPlay;
  const side = sideOf(token);
  const whyNotInteract = (objective: TokenDocument): Pointless | null =>
    side && interactRefusal(run.setup, state, { side, objective: idOf(objective) });
  const objectives = seenTokensById(scene, seenObjectives(inPlay)).filter(
    (objective) => !state.removed.includes(idOf(objective)) && whyNotInteract(objective) !== "cannot-score",
  );
  const adjacent = objectives.filter((objective) => areAdjacent(scene, token, objective));
  const worthwhile = objectives.filter((objective) => !whyNotInteract(objective));
  // If no objective is adjacent, the nearest worthwhile one is offered, so that the refusal can explain the problem and
  // the GM can overrule it.
  const closest = nearest(worthwhile, (objective) => distance(middleOf(scene, token), middleOf(scene, objective)));
  return (adjacent.length > 0 || !closest ? adjacent : [closest]).map((objective) => ({
    id: `interact-${idOf(objective)}`,
    icon: "hand-pointer",
    label: t("Action.interact", { objective: nameOf(objective) }),
    run: () => beginInteract(scene, token, objective),
  }));
}

function holds(inPlay: SeenInPlay, token: TokenDocument): TokenAction[] {
  const { sitrep, state } = inPlay;
  const { scene } = sitrep;
  const load = seenLoad(inPlay);
  if (!load) return [];
  const args = { token: idOf(token) };
  const labelParams = { objective: nameOf(load) };
  const { frozenBy = "handling" } = presetOf(sitrep);
  if (!isHandling(inPlay, token)) {
    const handle = {
      id: "handle",
      icon: "hand-fist",
      label: t(`Action.handle.${frozenBy}`, labelParams),
      run: () => order(scene, "handle", args),
    };
    return sideOf(token) && canReach(scene, token, load) ? [handle] : [];
  }
  const release = {
    id: "release",
    icon: "hand",
    label: t("Action.release", labelParams),
    run: () => order(scene, "release", args),
  };
  const wrest = {
    id: "wrest",
    icon: "people-pulling",
    label: t("Action.wrest", labelParams),
    run: () => beginInteract(scene, token, load),
  };
  return frozenBy === "handling" && isHeldByBoth(state) ? [release, wrest] : [release];
}

function extracts(inPlay: SeenInPlay, token: TokenDocument): TokenAction[] {
  if (whyNotExtract(inPlay, token)) return [];
  const load = wouldSecure(inPlay, token) && seenLoad(inPlay);
  const label = load ? t("Action.extractWith", { objective: nameOf(load) }) : t("Action.extract");
  return [
    {
      id: "extract",
      icon: "person-through-window",
      label,
      run: () => order(inPlay.sitrep.scene, "extract", { token: idOf(token) }),
    },
  ];
}

const surveys = (inPlay: SeenInPlay, token: TokenDocument): TokenAction[] =>
  surveyable(inPlay, token).map(({ id, region }) => ({
    id: `survey-${id}`,
    icon: "magnifying-glass",
    label: t("Action.survey", { zone: region.name }),
    run: () => order(inPlay.sitrep.scene, "survey", { token: idOf(token), zone: id }),
  }));

/** Lists the GM's actions that undo the extraction of a token that has left the map. */
function comebacks(inPlay: SeenInPlay, token: TokenDocument): TokenAction[] {
  const extractions = game.user.isGM ? extractionsOf(inPlay).filter((event) => event.token === token.id) : [];
  return extractions.map(({ id }) => ({
    id: "unextract",
    icon: "rotate-left",
    label: t("Action.unextract"),
    run: () => order(inPlay.sitrep.scene, "undoEvent", { event: id }),
  }));
}

export function sitrepActions(scene: Scene, token: TokenDocument): TokenAction[] {
  const inPlay = seenInPlay(scene);
  if (!inPlay) return [];
  const listersWhileRunning = isHaul(inPlay.sitrep) ? [holds, extracts] : [interacts, surveys];
  return [...(inPlay.state.outcome ? [] : listersWhileRunning), comebacks].flatMap((listActions) =>
    listActions(inPlay, token),
  );
}

/** Lists the GM's action that damages an objective, if the objective has HP. */
export function objectiveActions(scene: Scene, token: TokenDocument): TokenAction[] {
  const inPlay = game.user.isGM && seenInPlay(scene);
  if (!inPlay || inPlay.state.outcome || inPlay.state.hp === null || seenLoad(inPlay) !== token) return [];
  return [{ id: "damage", icon: "burst", label: t("GmTools.damage"), run: () => askForDamage(scene) }];
}

// This file lists what a token can do from where it stands. The token's HUD and its character's page both offer
// this list.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { ownsActor } from "../../foundry/ownership.js";
import { isObjective } from "../../foundry/tokens.js";
import type { Position } from "../../rules/works/protection.js";
import { findCoverChoices } from "../../state/seen/cover.js";
import { listBreachableWorkIds } from "../../state/seen/works.js";
import { isCoverAutomatic, system } from "../../systems/system.js";
import { BreachPage } from "../fighting/breach-page.js";
import { HitPage } from "../fighting/hit-page.js";
import { submitCommand } from "../framework/submit-command.js";
import { listFateActions } from "../rolls/fate-rerolls.js";
import { listSiegeActions } from "../siege/token-actions.js";
import { listObjectiveActions, listSitrepActions } from "./sitrep-actions.js";
import type { TokenAction } from "./token-action.js";

const POSITION_ICONS: Record<Position, string> = { standing: "person", ducked: "angles-down", observer: "binoculars" };

function listCoverActions(scene: Scene, token: TokenDocument): TokenAction[] {
  const choices = findCoverChoices(token);
  if (!choices) return [];
  const id = idOf(token);
  const currentPosition = choices.position;
  const possible = currentPosition === "standing" ? choices.positions : ["standing" as const];
  const short = t("Action.half");
  const cost = system.hasLeapUp(token.actor) ? t("Action.leapUp") : short;
  const positions = possible
    .filter((position) => position !== currentPosition)
    .map((position): TokenAction => ({
      id: position,
      icon: POSITION_ICONS[position],
      label: t(currentPosition === "observer" ? "Action.leavePost" : `Action.take.${position}`, { cost, short }),
      forGroup: position !== "observer",
      run: () => submitCommand(scene, "takePosition", { token: id, position }),
    }));
  const ladders = choices.ladders.map(({ work, up }): TokenAction => ({
    id: `ladder-${work}`,
    icon: "stairs",
    label: t(up ? "Action.lowerLadder" : "Action.raiseLadder"),
    run: () => submitCommand(scene, "moveLadder", { work, token: id, up: !up }),
  }));
  const hit: TokenAction = {
    id: "hit",
    icon: "burst",
    label: t("Action.hit"),
    run: () => new HitPage(scene, token).show(),
  };
  // The GM keeps the action, to wear the cover down or to enter a hit that the game system did not see.
  return [...positions, ...ladders, ...(game.user.isGM || !isCoverAutomatic() ? [hit] : [])];
}

const listBreachActions = (scene: Scene, token: TokenDocument): TokenAction[] =>
  listBreachableWorkIds(token).map((id) => ({
    id: `breach-${id}`,
    icon: "hammer",
    label: t("Action.breach"),
    run: () => new BreachPage(scene, id, token).show(),
  }));

export function listTokenActions(token: TokenDocument): TokenAction[] {
  const scene = token.parent;
  if (!scene || !ownsActor(game.user, token.actor)) return [];
  if (isObjective(token)) return listObjectiveActions(scene, token);
  return [listSitrepActions, listCoverActions, listBreachActions, listSiegeActions, listFateActions].flatMap(
    (listActions) => listActions(scene, token),
  );
}

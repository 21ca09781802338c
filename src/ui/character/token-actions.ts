// What a token can do where it stands. Its HUD and its character's window offer the same list.
import { areAdjacent, middleOf } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { isObjective, owns, tokensById } from "../../foundry/tokens.js";
import { distance, nearest } from "../../geometry/plane.js";
import { positionsOf, type Position } from "../../rules/works/protection.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import { seesToken } from "../../state/visibility.js";
import { coversOf } from "../../state/works/cover.js";
import { barricadeAt } from "../../state/works/house.js";
import { hasBuilt } from "../../state/works/work.js";
import { worksOf } from "../../state/works/works.js";
import { system } from "../../systems/system.js";
import { order } from "../framework/order.js";
import { beginInteract } from "../sitrep/interact.js";
import { BreachWindow } from "../works/fighting/breach-window.js";
import { HitWindow } from "../works/fighting/hit-window.js";

export interface TokenAction {
  id: string;
  icon: string;
  label: string;
  run(): unknown;
}

function interacts(scene: Scene, token: TokenDocument): TokenAction[] {
  const inPlay = inPlayOn(scene);
  if (!inPlay || inPlay.state.outcome) return [];
  const { run, state } = inPlay;
  const objectives = tokensById(scene, run.setup.objectives).filter(
    (objective) => seesToken(objective) && !state.removed.includes(idOf(objective)),
  );
  const adjacent = objectives.filter((objective) => areAdjacent(scene, token, objective));
  // Out of reach, the nearest is offered all the same, so that the refusal can say why and the GM can overrule it.
  const closest = nearest(objectives, (objective) => distance(middleOf(scene, token), middleOf(scene, objective)));
  return (adjacent.length > 0 || !closest ? adjacent : [closest]).map((objective) => ({
    id: `interact-${idOf(objective)}`,
    icon: "hand-pointer",
    label: t("Action.interact", { objective: objective.name }),
    run: () => beginInteract(scene, token, objective),
  }));
}

const POSITION_ICONS: Record<Position, string> = { standing: "person", ducked: "angles-down", observer: "binoculars" };

function fromCover(scene: Scene, token: TokenDocument): TokenAction[] {
  const covers = coversOf(token);
  if (covers.length === 0) return [];
  const id = idOf(token);
  const now = covers.find(({ position }) => position !== "standing")?.position ?? "standing";
  const possible =
    now === "standing" ? new Set(covers.flatMap(({ built }) => positionsOf(built))) : ["standing" as const];
  const cost = system.hasLeapUp(token.actor) ? t("Action.leapUp") : system.wording().shortAction();
  const positions = [...possible]
    .filter((position) => position !== now)
    .map((position): TokenAction => ({
      id: position,
      icon: POSITION_ICONS[position],
      label: t(now === "observer" ? "Action.leavePost" : `Action.take.${position}`, { cost }),
      run: () => order(scene, "takePosition", { token: id, position }),
    }));
  const ladders = covers
    .filter(({ work }) => hasBuilt(work, "stairs-removed"))
    .map(({ work }): TokenAction => ({
      id: `ladder-${work.id}`,
      icon: "stairs",
      label: t(work.ladderUp ? "Action.lowerLadder" : "Action.raiseLadder"),
      run: () => order(scene, "moveLadder", { work: work.id, token: id, up: !work.ladderUp }),
    }));
  const hit: TokenAction = {
    id: "hit",
    icon: "burst",
    label: t("Action.hit"),
    run: () => new HitWindow(scene, token).show(),
  };
  return [...positions, ...ladders, hit];
}

const breaches = (scene: Scene, token: TokenDocument): TokenAction[] =>
  worksOf(scene)
    .filter((work) => (game.user.isGM || !work.hidden) && barricadeAt(work, token) !== undefined)
    .map(({ id }) => ({
      id: `breach-${id}`,
      icon: "hammer",
      label: t("Action.breach"),
      run: () => new BreachWindow(scene, id, token).show(),
    }));

export function actionsOf(token: TokenDocument): TokenAction[] {
  const scene = token.parent;
  if (!scene || isObjective(token) || !owns(game.user, token.actor)) return [];
  return [interacts, fromCover, breaches].flatMap((find) => find(scene, token));
}

// What a token can do where it stands. Its HUD and its character's window offer the same list.
import { positionsOf, type Position } from "../../rules/index.js";
import { system } from "../../systems/system.js";
import { coversOf } from "../../state/works/cover.js";
import { idOf } from "../../foundry/flags.js";
import { distance, nearest } from "../../geometry/plane.js";
import { areAdjacent } from "../../foundry/grid.js";
import { barricadeAt, stands } from "../../state/works/house.js";
import { standingOn } from "../../state/sitrep/sitreps.js";
import { t } from "../../foundry/i18n.js";
import { isObjective, owns, tokensById } from "../../foundry/tokens.js";
import { worksOf } from "../../state/works/works.js";
import type { Windows } from "../framework/try-or-warn.js";
import { middleOf, seesToken } from "../framework/viewport.js";

export interface TokenAction {
  id: string;
  icon: string;
  label: string;
  run(windows: Windows): unknown;
}

function interacts(scene: Scene, token: TokenDocument): TokenAction[] {
  const standing = standingOn(scene);
  if (!standing || standing.state.outcome) return [];
  const { run, state } = standing;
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
    run: ({ interact }) => interact(scene, token, objective),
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
  const usual = system.dice() === "lancer" ? "Action.quick" : "Action.half";
  const cost = t(system.hasLeapUp(token.actor) ? "Action.leapUp" : usual);
  const positions = [...possible]
    .filter((position) => position !== now)
    .map((position): TokenAction => ({
      id: position,
      icon: POSITION_ICONS[position],
      label: t(now === "observer" ? "Action.leavePost" : `Action.take.${position}`, { cost }),
      run: ({ order }) => order(scene, "takePosition", { token: id, position }),
    }));
  const ladders = covers
    .filter(({ work }) => stands(work, "stairs-removed"))
    .map(({ work }): TokenAction => ({
      id: `ladder-${work.id}`,
      icon: "stairs",
      label: t(work.ladderUp ? "Action.lowerLadder" : "Action.raiseLadder"),
      run: ({ order }) => order(scene, "moveLadder", { work: work.id, token: id, up: !work.ladderUp }),
    }));
  const hit: TokenAction = {
    id: "hit",
    icon: "burst",
    label: t("Action.hit"),
    run: ({ openHit }) => openHit(scene, token),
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
      run: ({ openBreach }) => openBreach(scene, id, token),
    }));

export function actionsOf(token: TokenDocument): TokenAction[] {
  const scene = token.parent;
  if (!scene || isObjective(token) || !owns(game.user, token.actor)) return [];
  return [interacts, fromCover, breaches].flatMap((find) => find(scene, token));
}

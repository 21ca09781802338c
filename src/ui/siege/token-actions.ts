// This file lists what a token can do at the works around it.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { GATE_STATES, type GateState, TESTED_ACTIONS, type TestedAction } from "../../rules/siege/actions.js";
import { isDown, isInFight } from "../../state/characters/in-fight.js";
import {
  canSearchForTraps,
  isNearSignOfTraps,
  listAttackTargets,
  listGatesInReach,
  listSeenClimbs,
  listTargetsInReach,
} from "../../state/seen/siege.js";
import type { TokenAction } from "../character/token-action.js";
import { submitCommand } from "../framework/submit-command.js";
import { AttemptPage } from "./attempt-page.js";
import { ATTEMPT_LISTERS } from "./attempts.js";
import { StrikePage } from "./strike-page.js";

const ICONS: Record<TestedAction | "attack", string> = {
  attack: "hammer",
  cut: "scissors",
  search: "magnifying-glass",
  clear: "screwdriver",
  climb: "person-arrow-up-from-line",
  charge: "stopwatch",
  mend: "screwdriver-wrench",
};

export const getActionIcon = (action: keyof typeof ICONS): string => ICONS[action];

const formatActionLabel = (action: keyof typeof ICONS): string =>
  t("Siege.withCost", { action: t(`Siege.action.${action}`), cost: t(`Siege.cost.${action}`) });

const GATE_ICONS: Record<GateState, string> = { open: "door-open", shut: "door-closed", barred: "lock" };

export interface GateChange {
  state: GateState;
  icon: string;
  label: string;
}

/** Lists the two states that a gate can be put into from the one that it is in. */
export const listGateChanges = (current: GateState): GateChange[] =>
  GATE_STATES.filter((state) => state !== current).map((state) => ({
    state,
    icon: GATE_ICONS[state],
    label: t(current === "barred" && state === "shut" ? "Siege.gate.unbar" : `Siege.gate.${state}`),
  }));

const listGateActions = (scene: Scene, token: TokenDocument): TokenAction[] =>
  listGatesInReach(token)
    .slice(0, 1)
    .flatMap(({ work, state: current }) =>
      listGateChanges(current).map(({ state, icon, label }) => ({
        id: `siege-gate-${state}`,
        icon,
        label: t("Siege.withCost", { action: label, cost: t("Siege.cost.gate") }),
        run: () => submitCommand(scene, "setGate", { work, state, token: idOf(token) }),
      })),
    );

/** An attack from a distance is offered on the character's page alone, because it would be on every token's HUD. */
function listAttackActions(scene: Scene, token: TokenDocument): TokenAction[] {
  const isNextToTarget = listTargetsInReach(scene, token, "attack").length > 0;
  if (!isNextToTarget && listAttackTargets(scene, token).length === 0) return [];
  const run = (): unknown => new StrikePage(scene, { token }).show();
  return [
    { id: "siege-attack", icon: ICONS.attack, label: formatActionLabel("attack"), isOffHud: !isNextToTarget, run },
  ];
}

function listTestedActions(scene: Scene, token: TokenDocument): TokenAction[] {
  const manner = listSeenClimbs(scene, token)[0]?.manner ?? "climb";
  return TESTED_ACTIONS.filter((action) =>
    action === "search" ? canSearchForTraps(scene, token) : ATTEMPT_LISTERS[action](scene, token).length > 0,
  ).map((action) => ({
    id: `siege-${action}`,
    icon: ICONS[action],
    label: action === "climb" && manner !== "climb" ? t(`Siege.action.${manner}`) : formatActionLabel(action),
    isOffHud: action === "search" && !isNearSignOfTraps(scene, token),
    run: () => new AttemptPage(scene, token, action).show(),
  }));
}

export const listSiegeActions = (scene: Scene, token: TokenDocument): TokenAction[] =>
  isDown(token) || !isInFight(token)
    ? []
    : [listGateActions, listAttackActions, listTestedActions].flatMap((listActions) => listActions(scene, token));

// This file lists the targets of each action that calls for a test, and the command that each sends.
import { whyNoTimeToMend, whyShortOfStores } from "../../commands/preparation/objections.js";
import { Refusal } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { formatHours, formatMaterials } from "../../foundry/interface/amounts.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import type { TestedAction } from "../../rules/siege/actions.js";
import { MENDING_HOURS } from "../../rules/siege/strength.js";
import { canBuildWith } from "../../rules/works/building.js";
import { hasAnyMaterial } from "../../rules/works/materials.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { findWorkLull } from "../../state/preparation/preparation.js";
import { type BreakableTarget, listSeenClimbs, listTargetsInReach, listTrapsToClear } from "../../state/seen/siege.js";
import { getCurrentViewer } from "../../state/seen/viewer.js";
import type { RolledCheck } from "../../storage/values.js";
import { submitCommand } from "../framework/submit-command.js";
import { requireSeenWork } from "../works/require-work.js";
import type { Target } from "./target-choice.js";
import { describePlaceFrom, describeTarget, formatDirection } from "./target-text.js";

/** These arguments are the same for every command. */
interface TestArguments {
  token: string;
  skill: string;
  check: RolledCheck;
}

export interface SiegeAttempt extends Target {
  work?: string;
  /** If this is set, the attempt cannot be made as things stand. A GM may still overrule a lack of stores. */
  obstacle?: Refusal | null;
  notes?: string[];
  send(test: TestArguments, commandId: string): Promise<unknown>;
  /** If this is set, the attempt needs no test, and this function makes it. */
  sendWithoutTest?: () => Promise<unknown>;
}

type AttemptLister = (scene: Scene, token: TokenDocument) => SiegeAttempt[];

const COMMAND_NAMES = { cut: "cutWire", charge: "setCharge", mend: "mendSection" } as const;

const listBreakableAttempts = (
  scene: Scene,
  token: TokenDocument,
  action: keyof typeof COMMAND_NAMES,
): (SiegeAttempt & BreakableTarget)[] =>
  listTargetsInReach(scene, token, action).map((target) => ({
    ...target,
    label: describeTarget(scene, token, target),
    send: (test, id) =>
      submitCommand(
        scene,
        COMMAND_NAMES[action],
        { work: target.work, at: target.at, spool: target.spool, ...test },
        id,
      ),
  }));

const listMendingAttempts: AttemptLister = (scene, token) =>
  listBreakableAttempts(scene, token, "mend").map((attempt) => {
    const work = requireSeenWork(scene, attempt.work);
    const { materials } = attempt;
    const obstacle = canBuildWith(getBlueprint(work.plan), work.tools)
      ? (whyShortOfStores(work, materials, getCurrentViewer()) ??
        whyNoTimeToMend(work, getTokenCharacter(token), getCurrentViewer()))
      : new Refusal("rules.needs-tools");
    const notes = [
      hasAnyMaterial(materials) && t("Siege.uses", { materials: formatMaterials(materials) }),
      !!findWorkLull(work) && t("Lull.mending", { hours: formatHours(MENDING_HOURS) }),
    ].filter((note) => note !== false);
    return { ...attempt, obstacle, notes };
  });

/** The ways that have room to land come first. */
const listClimbingAttempts: AttemptLister = (scene, token) =>
  listSeenClimbs(scene, token)
    .sort((a, b) => Number(a.isBlocked) - Number(b.isBlocked))
    .map(({ direction, to, manner, isBlocked }) => ({
      id: String(direction),
      label: t(isBlocked ? "Siege.blockedWay" : "Siege.way", { direction: formatDirection(direction) }),
      at: token.getCenterPoint({ ...getTokenPlacement(token), ...to }),
      obstacle: isBlocked ? new Refusal("no-room-to-land") : null,
      send: (test, id) => submitCommand(scene, "climbWall", { direction, ...test }, id),
      ...(manner !== "climb" && {
        sendWithoutTest: () => submitCommand(scene, "climbWall", { direction, token: idOf(token) }),
      }),
    }));

const listClearingAttempts: AttemptLister = (scene, token) =>
  listTrapsToClear(scene, token).map(({ id, kind, at }) => ({
    id,
    at,
    label: t("Siege.trapTarget", { name: t(`Siege.kind.${kind}`), place: describePlaceFrom(scene, token, at) }),
    send: (test, commandId) => submitCommand(scene, "clearMine", { at, ...test }, commandId),
  }));

export const ATTEMPT_LISTERS: Record<TestedAction, AttemptLister> = {
  cut: (scene, token) => listBreakableAttempts(scene, token, "cut"),
  charge: (scene, token) => listBreakableAttempts(scene, token, "charge"),
  mend: listMendingAttempts,
  climb: listClimbingAttempts,
  clear: listClearingAttempts,
  search: (scene) => [{ id: "", label: "", send: (test, id) => submitCommand(scene, "searchForMines", test, id) }],
};

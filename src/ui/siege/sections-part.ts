// This file builds the part of a work's page that shows its damaged sections, its gate and its walls.
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import type { GateState } from "../../rules/siege/actions.js";
import { hasSlots } from "../../rules/works/blueprint.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { isGate } from "../../state/fighting/sections.js";
import { findLastAction } from "../../state/seen/siege-report.js";
import { listGatesInReach, listKnownBreakables } from "../../state/seen/siege.js";
import { listSeenTokens } from "../../state/seen/tokens.js";
import { getCurrentViewer } from "../../state/seen/viewer.js";
import { canMakeWalls } from "../../state/siege/outlines.js";
import type { SeenWork } from "../../state/works/work.js";
import { buildChoices, type Choice } from "../framework/choices.js";
import type { Actions } from "../framework/panel.js";
import { showPlaceOnMap, toPlaceId } from "../framework/panning.js";
import { submitCommand } from "../framework/submit-command.js";
import { StrikePage } from "./strike-page.js";
import { describeNumberedTarget, formatDirection } from "./target-text.js";
import { type GateChange, listGateChanges } from "./token-actions.js";

export interface SectionsView {
  damaged: { label: string; place: string }[];
  gate: { state: string; changes: GateChange[] } | false;
  mayDamage: boolean;
  undo: string | false;
}

/** Returns the token through which a player works a gate. The GM needs none. */
const findGatekeeper = ({ scene, id }: SeenWork): TokenDocument | undefined =>
  listSeenTokens(scene).find(
    (token) => getCurrentViewer().owns(token) && listGatesInReach(token).some(({ work }) => work === id),
  );

export function buildSectionsView(work: SeenWork): SectionsView | false {
  const { isGM } = game.user;
  const breakables = listKnownBreakables(work);
  const stands = breakables.some(({ soundness }) => soundness !== "fallen");
  const hasGate = !!work.built && isGate(work) && (stands || breakables.length === 0);
  const last = findLastAction(work);
  const view = {
    damaged: breakables.flatMap((target) =>
      target.soundness === "whole" ? [] : { label: describeNumberedTarget(target), place: toPlaceId(target.at) },
    ),
    gate: hasGate && {
      state: t(`Siege.gateIs.${work.gate}`),
      changes: isGM || findGatekeeper(work) ? listGateChanges(work.gate) : [],
    },
    mayDamage: isGM && stands,
    undo: !!last && t(`Siege.undoLast.${last.type}`),
  };
  return (view.damaged.length > 0 || hasGate || view.mayDamage || !!last) && view;
}

export const buildSectionsActions = (
  scene: Scene,
  getWork: () => SeenWork,
): Actions<"gate" | "damageSection" | "undoAction" | "panSection"> => ({
  gate(state) {
    const token = game.user.isGM ? undefined : idOf(findGatekeeper(getWork()) ?? refuse("not-at-gate"));
    return submitCommand(scene, "setGate", { work: getWork().id, state: state as GateState, token });
  },
  damageSection: () => new StrikePage(scene, { work: getWork().id }).show(),
  undoAction: () =>
    submitCommand(scene, "undoAction", { action: (findLastAction(getWork()) ?? refuse("no-action")).id }),
  panSection: (place) => showPlaceOnMap(scene, place),
});

/** The GM's settings show this view. Only an enclosure that makes walls has an entrance. */
export interface WallsView {
  on: boolean;
  entrances: Choice[] | false;
}

const ENTRANCE_BEARINGS = ["270", "0", "90", "180"];

export const buildWallsView = (work: SeenWork): WallsView | false =>
  canMakeWalls(work) && {
    on: work.walls,
    entrances:
      work.walls &&
      hasSlots(getBlueprint(work.plan)) &&
      buildChoices(ENTRANCE_BEARINGS, String(work.entrance), (degrees) => formatDirection(Number(degrees))),
  };

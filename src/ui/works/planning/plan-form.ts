// This file holds what the builder page and the replanner page have in common.
import type { Side } from "../../../rules/sitrep/sides.js";
import { canBuildWith } from "../../../rules/works/building.js";
import { getBlueprint } from "../../../rules/works/plan.js";
import type { Character } from "../../../state/characters/identity.js";
import { findPreparation } from "../../../state/preparation/preparation.js";
import { buildBoard } from "../../../state/seen/board.js";
import type { BarView } from "../../framework/bar.js";
import type { ChipView } from "../../framework/chips.js";
import type { Arrow, Choice } from "../../framework/choices.js";
import type { Fields } from "../../framework/panel.js";
import { listSelectedTokens, selectTokens } from "../../framework/viewport.js";
import type { NextStepView } from "../../next-step/next-step.js";
import { isPreparing } from "../../next-step/readiness.js";
import { parseTotal } from "../../rolls/dice-text.js";
import { toEdge } from "../../rolls/edges.js";
import type { Site } from "../building/digging.js";
import { listSquad } from "../building/squad.js";
import type { Draft, DraftView } from "./draft.js";
import { createBestTestForm, type ForecastView } from "./forecast.js";
import { enlistRecruits, extendDeadline, type LowChanceView } from "./low-chance.js";
import type { FiguresView } from "./plan-text.js";
import { buildIdleWorker, type Remedy, type Situation } from "./remedies.js";

const isBoardSquad = (scene: Scene, side: Side): boolean =>
  side === "pc" && isPreparing(scene) && !(game.user.isGM && listSelectedTokens(scene).length > 0);

/**
 * Lists the builders whose odds are shown. In a preparation they are those on the board, unless the GM selects others.
 */
export const listPlannedSquad = (scene: Scene, side: Side): Character[] =>
  isBoardSquad(scene, side)
    ? (buildBoard(scene)?.builders.map(({ character }) => character) ?? [])
    : listSquad(scene, side);

/** Returns the draft's situation, with no shift assigned. Returns undefined once the time for building is over. */
export function findDraftSituation(draft: Draft, job: Omit<Situation, "workers">): Situation | undefined {
  const { scene, side, plan, tools } = job;
  if ((side === "pc" && findPreparation(scene)?.attacked) || !canBuildWith(getBlueprint(plan), tools)) return undefined;
  const workers = listPlannedSquad(scene, side).map((character) => {
    const form = Object.assign(createBestTestForm(scene, job, character), { edge: draft.edges.get(character.key) });
    return buildIdleWorker(job, character, form);
  });
  return { ...job, workers, isUnassignable: true };
}

/** Applies all of a remedy but its further shifts, which each page allows in its own way. */
export async function applyRemedyToDraft(
  draft: Draft,
  { scene, side, workers }: Situation,
  remedy: Remedy,
): Promise<void> {
  const { plan, recruits = [] } = remedy;
  if (plan) draft.adopt(plan);
  await extendDeadline(scene, remedy);
  if (recruits.length === 0) return;
  const squad = [...workers.map(({ character }) => character), ...recruits];
  // Outside the board, the builders are whoever is selected.
  if (isBoardSquad(scene, side)) await enlistRecruits(scene, remedy);
  else
    selectTokens(
      scene,
      squad.flatMap(({ token }) => token ?? []),
    );
}

/** Builds the handlers for the fields of a plan, and for the skill totals and advantage of its squad. */
export function buildPlanFields(scene: Scene, draft: Draft, getSite: () => Site & { side: Side }): Fields {
  return {
    ...draft.fields,
    edge: (name, key) => draft.edges.set(key, toEdge(name)),
    total(text, key) {
      const character = listPlannedSquad(scene, getSite().side).find((other) => other.key === key);
      return character && createBestTestForm(scene, getSite(), character).saveTotal(parseTotal(text));
    },
  };
}

/** This view holds the GM's choices about a work that is about to be placed. */
export interface PlacingView {
  name: string;
  freeName: string;
  hidden: boolean;
  finished: boolean;
  /** This is true once a remedy has allowed further shifts, and a checkbox can then forbid them again. */
  repeats: boolean;
  chip: ChipView;
  sides: Choice[];
  directions: (Arrow & { chosen: boolean })[] | false;
  regions: Choice[];
  drawable: boolean;
}

export interface BlueprintTile {
  id: string;
  name: string;
  price: string;
  icon: string;
  chosen: boolean;
}

export interface BuilderView extends DraftView, Partial<FiguresView> {
  /** This is true if the user may change the building's figures. */
  ownsBuilding: boolean;
  forecast?: ForecastView | false;
  lowChance?: LowChanceView | false;
  /** This warning says which materials the stores would lack for the plan. */
  stores?: string | false;
  /** The fields from here to `placing` are set only by the builder page, for a plan that is not yet placed. */
  blueprints?: BlueprintTile[];
  more?: BlueprintTile[];
  next?: NextStepView | false;
  placing?: PlacingView | false;
  /** The fields from here on are set only by the replanner page, for the plan of an existing work. */
  saving?: string;
  warning?: string | false;
  bar?: BarView;
  problem?: string;
}

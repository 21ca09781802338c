// This file holds the squad and the fields of a plan that is being edited, for the builder page and the replanner page.
import type { Side } from "../../../rules/sitrep/sides.js";
import { canBuildWith } from "../../../rules/works/building.js";
import { getBlueprint } from "../../../rules/works/plan.js";
import type { Character } from "../../../state/characters/identity.js";
import { findPreparation } from "../../../state/preparation/preparation.js";
import { buildBoard } from "../../../state/seen/board.js";
import type { Fields } from "../../framework/panel.js";
import { listSelectedTokens, selectTokens } from "../../framework/viewport.js";
import { isPreparing } from "../../next-step/readiness.js";
import { parseTotal } from "../../rolls/dice-text.js";
import { toEdge } from "../../rolls/edges.js";
import { listSquad } from "../building/squad.js";
import { createBestTestForm, type Site } from "../building/test-options.js";
import type { Draft } from "./draft.js";
import { buildIdleWorker, type Remedy, type Situation } from "./remedies.js";
import { enlistRecruits, extendDeadline } from "./remedy-commands.js";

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

/** Applies a remedy, except for allowing further shifts, which each page does in its own way. */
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

// This file holds what the builder page and the replanner page have in common.
import type { Side } from "../../../rules/sitrep/sides.js";
import type { BarView } from "../../framework/bar.js";
import type { ChipView } from "../../framework/chips.js";
import type { Arrow, Choice } from "../../framework/choices.js";
import type { Fields } from "../../framework/panel.js";
import type { NextStepView } from "../../next-step/next-step.js";
import { parseTotal } from "../../rolls/dice-text.js";
import { toEdge } from "../../rolls/edges.js";
import type { Site } from "../building/digging.js";
import { listSquad } from "../building/squad.js";
import type { Draft, DraftView } from "./draft.js";
import { createBestTestForm, type ForecastView } from "./forecast.js";
import type { FiguresView } from "./plan-text.js";

/** Builds the handlers for the fields of a plan, and for the skill totals and advantage of its squad. */
export function buildPlanFields(scene: Scene, draft: Draft, getSite: () => Site & { side: Side }): Fields {
  return {
    ...draft.fields,
    edge: (name, key) => draft.edges.set(key, toEdge(name)),
    total(text, key) {
      const character = listSquad(scene, getSite().side).find((other) => other.key === key);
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

// This file declares the view of the template that the builder page and the replanner page share.
import type { BarView } from "../../framework/bar.js";
import type { ChipView } from "../../framework/chips.js";
import type { Arrow, Choice } from "../../framework/choices.js";
import type { NextStepView } from "../../next-step/next-step.js";
import type { DraftView } from "./draft.js";
import type { ForecastView } from "./forecast.js";
import type { LowChanceView } from "./low-chance.js";
import type { FiguresView } from "./plan-text.js";

/** This view holds the GM's choices about a work that is about to be placed. */
interface PlacingView {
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

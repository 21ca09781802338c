// What the builder and the replanner have in common.
import { template } from "../../../foundry/module.js";
import type { Side } from "../../../rules/sitrep/sides.js";
import type { BarView } from "../../framework/bar.js";
import type { ChipView } from "../../framework/chips.js";
import type { Arrow, Choice } from "../../framework/choices.js";
import { SHOVEL } from "../../framework/element.js";
import type { Fields } from "../../framework/panel.js";
import { parseTotal } from "../../rolls/dice-text.js";
import { edgeNamed } from "../../rolls/edges.js";
import type { Site } from "../building/digging.js";
import { squadFor } from "../building/squad.js";
import type { Draft, DraftView } from "./draft.js";
import { bestForm, type ForecastView } from "./forecast.js";
import type { FiguresView } from "./plan-text.js";

export const PLAN_LAYOUT = {
  template: template("builder"),
  icon: SHOVEL,
  position: { width: 640, top: 30, left: 110 },
};

/** The fields of a plan and of its squad's typed totals. */
export function planFields(scene: Scene, draft: Draft, site: () => Site & { side: Side }): Fields {
  return {
    ...draft.fields,
    edge: (name, key) => draft.edges.set(key, edgeNamed(name)),
    total(text, key) {
      const character = squadFor(scene, site().side).find((other) => other.key === key);
      return character && bestForm(scene, site(), character).remember(parseTotal(text));
    },
  };
}

/** The GM's choices about a new work. */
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
  /** Whether this user may change the building's figures. */
  ownsBuilding: boolean;
  forecast?: ForecastView | false;
  /** What the stores would lack for it. */
  stores?: string | false;
  /** For a new plan. */
  blueprints?: BlueprintTile[];
  more?: BlueprintTile[];
  placing?: PlacingView | false;
  /** For a work's own plan. */
  saving?: string;
  warning?: string | false;
  bar?: BarView;
  problem?: string;
}

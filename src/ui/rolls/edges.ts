// This file offers an edge, which is advantage or disadvantage on a roll, as a list to choose from.
import { t } from "../../foundry/i18n.js";
import type { AdvantageState } from "../../rules/dice/model.js";
import { getDiceModel } from "../../rules/dice/models.js";
import { system } from "../../systems/system.js";
import { buildChoices, type Choice } from "../framework/choices.js";

const EDGE_NAMES = ["normal", "advantage", "disadvantage"] as const;

function getEdgeName({ advantage = false, disadvantage = false }: AdvantageState): (typeof EDGE_NAMES)[number] {
  if (advantage === disadvantage) return "normal";
  return advantage ? "advantage" : "disadvantage";
}

export const toEdge = (name: string): AdvantageState => ({
  advantage: name === "advantage",
  disadvantage: name === "disadvantage",
});

/** Lists the choices of edge. Returns false for dice that have neither advantage nor disadvantage. */
export const listEdgeChoices = (edge: AdvantageState): Choice[] | false =>
  getDiceModel(system.dice()).hasAdvantage &&
  buildChoices(EDGE_NAMES, getEdgeName(edge), (name) => t(`Roll.edge.${name}`));

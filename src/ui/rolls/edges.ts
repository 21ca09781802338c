// This file offers an edge, which is advantage or disadvantage on a roll, as a list to choose from.
import { t } from "../../foundry/i18n.js";
import type { Edge } from "../../rules/dice/model.js";
import { modelOf } from "../../rules/dice/models.js";
import { system } from "../../systems/system.js";
import { choices, type Choice } from "../framework/choices.js";

const NAMES = ["normal", "advantage", "disadvantage"] as const;

function nameOf({ advantage = false, disadvantage = false }: Edge): (typeof NAMES)[number] {
  if (advantage === disadvantage) return "normal";
  return advantage ? "advantage" : "disadvantage";
}

export const edgeNamed = (name: string): Edge => ({
  advantage: name === "advantage",
  disadvantage: name === "disadvantage",
});

/** Lists the choices of edge. Returns false for dice that have neither advantage nor disadvantage. */
export const edgeChoices = (edge: Edge): Choice[] | false =>
  modelOf(system.dice()).hasAdvantage && choices(NAMES, nameOf(edge), (name) => t(`Roll.edge.${name}`));

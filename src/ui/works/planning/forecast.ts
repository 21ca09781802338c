import { figure, t, tn } from "../../../foundry/i18n.js";
import { owns } from "../../../foundry/tokens.js";
import type { Edge } from "../../../rules/dice/model.js";
import { forecast, type Attempt } from "../../../rules/dice/odds.js";
import type { Character } from "../../../state/characters.js";
import { hasComrade } from "../../../state/seen/comrades.js";
import { nameOfCharacter } from "../../../state/seen/names.js";
import { counting, ownCounting, system } from "../../../systems/system.js";
import type { Choice } from "../../framework/choices.js";
import { targetText } from "../../rolls/dice-text.js";
import { edgeChoices } from "../../rolls/edges.js";
import { RollForm } from "../../rolls/roll-form.js";
import { testsFor, type Site } from "../building/digging.js";

export const bestForm = (scene: Scene, site: Site, character: Character): RollForm =>
  new RollForm(character, () => testsFor(site, character, hasComrade(scene, character)));

/** Converts a roll form to the attempt that odds are computed from. Returns null while the total is unknown. */
export function attemptOf({ terms, character }: RollForm): Attempt | null {
  return terms && { dice: system.dice(), ...terms, ...ownCounting(character.actor) };
}

/** Formats a chance as a percentage. The result is 0% or 100% only if the chance is exactly that. */
export function chanceText(chance: number): string {
  const formatPercent = (value: number): string =>
    value.toLocaleString(game.i18n.lang, { style: "percent", maximumFractionDigits: 1 });
  if (chance > 0 && chance < 0.001) return t("Forecast.under", { chance: formatPercent(0.001) });
  return chance < 1 && chance > 0.999 ? t("Forecast.over", { chance: formatPercent(0.999) }) : formatPercent(chance);
}

export interface ForecastView {
  builders: {
    key: string;
    name: string;
    skill: string;
    total: number | undefined;
    typed: boolean;
    label: string;
    target: string;
    edges: Choice[] | false;
    edgeLabel: string;
  }[];
  odds: { chance: string; shifts: string } | false;
  leftOut: string | false;
}

/**
 * Builds the view of the squad's odds of pooling `dos`, with each builder making their best allowed test. The `edges`
 * (advantage or disadvantage) are keyed by character key.
 */
export function forecastView(
  scene: Scene,
  site: Site,
  dos: number,
  squad: Character[],
  edges: Map<string, Edge>,
): ForecastView {
  const forms = squad
    .map((character) => Object.assign(bestForm(scene, site, character), { edge: edges.get(character.key) }))
    .filter((form) => form.options().length > 0);
  const attempts = forms.flatMap((form) => attemptOf(form) ?? []);
  const { chance, shifts } = forecast(dos, attempts, counting());
  const unknownCount = forms.length - attempts.length;
  return {
    builders: forms.map(({ character, option, terms }) => ({
      key: character.key,
      name: nameOfCharacter(character),
      skill: option.label,
      total: option.total,
      typed: option.typed && owns(game.user, character.actor),
      label: t("Forecast.totalOf", { name: nameOfCharacter(character), skill: option.label }),
      target: terms ? targetText(terms) : t("Forecast.unknown"),
      edges: !!terms && edgeChoices(terms),
      edgeLabel: t("Forecast.edgeOf", { name: nameOfCharacter(character) }),
    })),
    odds: attempts.length > 0 && {
      chance: chanceText(chance),
      shifts: Number.isFinite(shifts) ? figure(Math.round(shifts * 10) / 10) : t("Forecast.never"),
    },
    leftOut: unknownCount > 0 && tn("Forecast.leftOut", unknownCount),
  };
}

import { formatNumber, t, tn } from "../../../foundry/i18n.js";
import { formatCrewName } from "../../../foundry/interface/numbering.js";
import { ownsActor } from "../../../foundry/ownership.js";
import type { AdvantageState } from "../../../rules/dice/model.js";
import { type Attempt, computeForecast } from "../../../rules/dice/odds.js";
import { groupBy } from "../../../rules/group-by.js";
import type { Character } from "../../../state/characters/identity.js";
import { findPreparation } from "../../../state/preparation/preparation.js";
import { getCrewId } from "../../../state/seen/board.js";
import { formatCharacterName } from "../../../state/seen/names.js";
import { getActorCounting, getWorldCounting, system } from "../../../systems/system.js";
import type { Choice } from "../../framework/choices.js";
import { formatRollTarget } from "../../rolls/dice-text.js";
import { listEdgeChoices } from "../../rolls/edges.js";
import type { RollForm } from "../../rolls/roll-form.js";
import { createBestTestForm, type Site } from "../building/test-options.js";

/** Converts a roll form to the attempt that odds are computed from. Returns null while the total is unknown. */
export function toAttempt({ terms, character }: RollForm): Attempt | null {
  return terms && { dice: system.dice(), ...terms, ...getActorCounting(character.actor) };
}

/** Formats a chance as a percentage. The result is 0% or 100% only if the chance is exactly that. */
export function formatChance(chance: number): string {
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
  /** Each crew has one line, because its members' totals are typed on the board. */
  crews: string[];
  odds: { chance: string; shifts: string } | false;
  leftOut: string | false;
}

/**
 * Builds the view of the squad's odds of pooling `dos`, with each builder making their best allowed test. The `edges`
 * (advantage or disadvantage) are keyed by character key.
 */
export function buildForecastView(
  scene: Scene,
  site: Site,
  dos: number,
  squad: Character[],
  edges: Map<string, AdvantageState>,
): ForecastView {
  const forms = squad
    .map((character) => Object.assign(createBestTestForm(scene, site, character), { edge: edges.get(character.key) }))
    .filter((form) => form.options().length > 0);
  const attempts = forms.flatMap((form) => toAttempt(form) ?? []);
  const { chance, shifts } = computeForecast(dos, attempts, getWorldCounting());
  const unknownCount = forms.length - attempts.length;
  const preparation = findPreparation(scene);
  const groups = [
    ...groupBy(forms, ({ character }) => (preparation ? getCrewId(preparation, character) : character.key)).values(),
  ];
  return {
    crews: groups
      .filter(({ length }) => length > 1)
      .map((crew) => formatCrewName(crew.map(({ character }) => formatCharacterName(character)))),
    builders: groups
      .filter(({ length }) => length === 1)
      .flat()
      .map(({ character, option, terms }) => ({
        key: character.key,
        name: formatCharacterName(character),
        skill: option.label,
        total: option.total,
        typed: option.typed && ownsActor(game.user, character.actor),
        label: t("Forecast.totalOf", { name: formatCharacterName(character), skill: option.label }),
        target: terms ? formatRollTarget(terms) : t("Forecast.unknown"),
        edges: !!terms && listEdgeChoices(terms),
        edgeLabel: t("Forecast.edgeOf", { name: formatCharacterName(character) }),
      })),
    odds: attempts.length > 0 && {
      chance: formatChance(chance),
      shifts: Number.isFinite(shifts) ? formatNumber(Math.round(shifts * 10) / 10) : t("Forecast.never"),
    },
    leftOut: unknownCount > 0 && tn("Forecast.leftOut", unknownCount),
  };
}

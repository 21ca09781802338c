// Words that more than one part of the interface shows. All are plain text.
import { lancerCover, SCORELESS_LIMIT, type Protection } from "../../../rules/index.js";
import { system } from "../../../systems/system.js";
import type { Cover } from "../../../state/works/cover.js";
import type { Standing } from "../../../state/sitrep/sitreps.js";
import { signed, t } from "../../../foundry/i18n.js";
import { knows } from "../../../state/works/works.js";

export function protectionText({ cover, concealment }: Pick<Protection, "cover" | "concealment">): string {
  if (system.dice() === "lancer") return t(`Cover.lancer.${lancerCover({ cover, concealment })}`);
  return t(concealment < 0 ? "Cover.withConcealment" : "Cover.alone", { cover, concealment: signed(concealment) });
}

/** Of works that they do not know, a user learns only what a token gets from them. */
export function sourceText({ work, position, wear }: Cover): string {
  if (!knows(game.user, work)) return t("Cover.unknownSource");
  return t(wear > 0 ? "Cover.wornSource" : "Cover.source", {
    work: work.name,
    position: t(`Position.${position}`),
    wear,
  });
}

export type Control = "held" | "lost" | "removed";

export function controlOf({ run, state }: Standing, objective: string): Control {
  if (state.removed.includes(objective)) return "removed";
  const scoring = run.setup.mode === "holdout" ? state.rate > 0 : state.held.includes(objective);
  return scoring ? "held" : "lost";
}

export function controlText(standing: Standing, objective: string): string {
  const { run, state } = standing;
  const control = controlOf(standing, objective);
  if (run.setup.mode === "fortify" || control === "removed") return t(`Control.${control}`);
  return t("Control.rate", { rate: state.rate, pcs: run.setup.pcs });
}

/** Why a Holdout ended although nobody won or retreated. */
export const endingText = ({ run, state }: Standing): string | false =>
  run.setup.mode === "holdout" && state.scoreless === SCORELESS_LIMIT && t("Score.ranDry");

/** The objectives that may be shown: to everyone, unless `toGm`. */
export const shownObjectives = ({ sitrep, run }: Standing, toGm = false): string[] =>
  run.setup.objectives.filter((id) => toGm || !(sitrep.scene.tokens.get(id)?.hidden ?? run.unseen.has(id)));

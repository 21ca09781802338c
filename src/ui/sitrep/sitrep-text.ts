// A sitrep's score and events in words, for its cards and windows alike.
import type { LoggedEvent } from "../../storage/sitrep/fold.js";
import { objectiveName, type Standing } from "../../state/sitrep/sitreps.js";
import { signed, t } from "../../foundry/i18n.js";
import { nameOf } from "../../foundry/tokens.js";
import { bar } from "../framework/bar.js";

export const scoreBar = ({ run, state }: Standing, score = state.score): object =>
  bar(score, state.threshold, t("Score.of", { score, threshold: state.threshold }), run.setup.pcs);

function interactKey({ sitrep }: Standing, { side, success }: { side: string; success: boolean }): string {
  if (!success) return "failed";
  if (sitrep.mode === "holdout") return side === "pc" ? "raised" : "lowered";
  return side === "pc" ? "retook" : "took";
}

export function eventText(standing: Standing, event: LoggedEvent, toGm = false): string {
  const objective = "objective" in event ? objectiveName(standing, event.objective, toGm) : "";
  switch (event.type) {
    case "interact": {
      const name = event.who ? nameOf(standing.sitrep.scene, event.who, toGm) : t("Common.someone");
      return t(`Event.${interactKey(standing, event)}`, { name, objective });
    }
    case "set-control":
      return t(event.held ? "Event.setHeld" : "Event.setLost", { objective });
    case "set-rate":
      return t("Event.setRate", { rate: event.rate });
    case "adjust":
      return t("Event.adjust", { points: signed(event.points) });
    case "remove":
      return t("Event.remove", { objective });
    case "retreat":
      return t("Event.retreat");
  }
}

export const marksText = ({ run, state }: Standing): string =>
  t(run.setup.pcs < state.threshold ? "Score.marks" : "Score.oneMark", {
    partial: run.setup.pcs,
    total: state.threshold,
  });

// A sitrep's score and events in words, for its cards and windows alike.
import { signed, t } from "../../foundry/i18n.js";
import { mechanicOf } from "../../rules/sitrep/mechanics.js";
import { hasRunDry } from "../../rules/sitrep/play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { nameOf, objectiveName } from "../../state/visibility.js";
import type { LoggedEvent } from "../../storage/sitrep/record.js";
import { bar, type BarView } from "../framework/bar.js";

export const scoreBar = ({ run, state }: SitrepInPlay, score = state.score): BarView =>
  bar(score, state.threshold, t("Score.of", { score, threshold: state.threshold }), run.setup.pcs);

export function eventText(inPlay: SitrepInPlay, event: LoggedEvent, toGm = false): string {
  const objective = "objective" in event ? objectiveName(inPlay, event.objective, toGm) : "";
  switch (event.type) {
    case "interact": {
      const name = event.who ? nameOf(inPlay.sitrep.scene, event.who, toGm) : t("Common.someone");
      const deed = event.success ? mechanicOf(inPlay.run.setup).deeds[event.side] : "failed";
      return t(`Event.${deed}`, { name, objective });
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

export const marksText = ({ run, state }: SitrepInPlay): string =>
  t(run.setup.pcs < state.threshold ? "Score.marks" : "Score.oneMark", {
    partial: run.setup.pcs,
    total: state.threshold,
  });

export type Holding = "held" | "lost" | "removed";

export function controlOf({ run, state }: SitrepInPlay, objective: string): Holding {
  if (state.removed.includes(objective)) return "removed";
  return mechanicOf(run.setup).isScoring(state, objective) ? "held" : "lost";
}

export function controlText(inPlay: SitrepInPlay, objective: string): string {
  const { run, state } = inPlay;
  const control = controlOf(inPlay, objective);
  if (mechanicOf(run.setup).shows === "control" || control === "removed") return t(`Control.${control}`);
  return t("Control.rate", { rate: state.rate, pcs: run.setup.pcs });
}

/** Why it ended although nobody won or retreated. */
export const endingText = ({ run, state }: SitrepInPlay): string | false =>
  hasRunDry(run.setup, state) && t("Score.ranDry");

export const CONTROL_ICONS = { held: "check", lost: "xmark", removed: "ban" };

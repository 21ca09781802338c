import { t } from "../../../foundry/i18n.js";
import { template } from "../../../foundry/module.js";
import { type ChosenPreset, getPreset, type Mode, MODES } from "../../../rules/sitrep/presets.js";
import { getLibrary } from "../../../state/library/library.js";
import { findSeenInPlay } from "../../../state/seen/sitrep.js";
import { getScenePreset } from "../../../state/sitrep/sitreps.js";
import type { Briefing } from "../../../storage/sitrep/entries.js";
import { Page } from "../../framework/main-window.js";
import type { Actions } from "../../framework/panel.js";
import { submitCommand } from "../../framework/submit-command.js";
import { getPresetName } from "../preset-text.js";

const GOALS = ["defend", "reach", "occupy", "carry"] as const;

/** Returns what the PCs must do in a sitrep, which is the heading that it is listed under. */
function getGoal(mode: Mode): (typeof GOALS)[number] {
  const { mechanic, measure } = getPreset({ mode });
  if (mechanic === "haul") return "carry";
  if (mechanic === "tally") return "reach";
  return ["threshold", "left", "rounds"].includes(measure) ? "defend" : "occupy";
}

/** This prefix keeps the name of one of the GM's own presets from clashing with a mode. */
const OWN_PRESET_PREFIX = "own:";

interface ChoiceView {
  groups: { goal: string; sitreps: { id: string; name: string; summary: string; chosen: boolean }[] }[];
}

const toChoiceId = ({ mode, name }: Pick<ChosenPreset, "mode" | "name">): string =>
  name ? OWN_PRESET_PREFIX + name : mode;

const toBriefingChanges = (id: string): Partial<Briefing> =>
  id.startsWith(OWN_PRESET_PREFIX) ? { preset: id.slice(OWN_PRESET_PREFIX.length) } : { mode: id as Mode };

function summarizePreset({ mode, name }: Pick<ChosenPreset, "mode" | "name">): string {
  return name ? t("Choice.own", { original: getPresetName({ mode }) }) : t(`Mode.${mode}.summary`);
}

/** On this page the GM chooses which sitrep to play. */
export class SitrepChoicePage extends Page<ChoiceView> {
  constructor(readonly scene: Scene) {
    super({ key: "choice", template: template("choice"), scene, dependsOn: ["viewedScene", "sheets"] });
  }

  override get title(): string {
    return t("Choice.title");
  }

  protected override readonly actions: Actions = {
    choose: async (id) => {
      await submitCommand(this.scene, "briefSitrep", { changes: toBriefingChanges(id) });
      await this.close();
    },
  };

  override focus(): void {
    this.element.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  }

  protected override view(): ChoiceView | null {
    if (!game.user.isGM || findSeenInPlay(this.scene)) return null;
    const chosenId = toChoiceId(getScenePreset(this.scene));
    const presets = [...MODES.map((mode) => ({ mode })), ...getLibrary().presets];
    return {
      groups: GOALS.map((goal) => ({
        goal: t(`Choice.goal.${goal}`),
        sitreps: presets
          .filter(({ mode }) => getGoal(mode) === goal)
          .map((preset) => ({
            id: toChoiceId(preset),
            name: getPresetName(preset),
            summary: summarizePreset(preset),
            chosen: toChoiceId(preset) === chosenId,
          })),
      })),
    };
  }
}

import { refuse } from "../../commands/refusal.js";
import { template } from "../../world/module.js";
import { hasLaterEvents, objectiveName, standingOn, type Standing } from "../../world/sitreps.js";
import { t, tn } from "../../world/text.js";
import { Panel, type Actions, type Fields } from "../kit/panel.js";
import { marksText, scoreBar } from "../kit/summaries.js";
import { controlOf, controlText, shownObjectives } from "../labels.js";
import { CONTROL_ICONS } from "../map/badges.js";
import { myRequests } from "../prompts.js";
import { middleOf, panTo } from "../view.js";
import { refereeActions, refereeFields, refereeView, retreatText } from "./referee.js";
import { Rolls } from "./rolls.js";

/** Clear of Foundry's sidebar. */
const FROM_RIGHT = 660;

const lastChance = ({ sitrep, state }: Standing): boolean =>
  sitrep.mode === "holdout" && state.scoreless > 0 && !state.outcome;

function warningsOf(standing: Standing): string[] {
  const { run, combat, state } = standing;
  return [
    lastChance(standing) && t("Score.lastChance"),
    !combat && !state.outcome && t(run.awaitingCombat ? "Score.awaiting" : "Score.paused"),
    hasLaterEvents(standing) && t("Score.rewound"),
  ].filter((text) => text !== false);
}

export class Scoreboard extends Panel {
  #collapsed = false;

  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    const position = { width: 310, top: 10, left: Math.max(110, window.innerWidth - FROM_RIGHT) };
    super({ key: "scoreboard", template: template("scoreboard"), icon: "flag", position, scene, local: true });
    this.fields = refereeFields(scene);
    this.actions = {
      ...refereeActions(scene),
      collapse: () => (this.#collapsed = !this.#collapsed),
      rolls: () => new Rolls().show(),
      pan: (id) => panTo(scene, middleOf(scene, scene.tokens.get(id) ?? refuse("no-token"))),
    };
  }

  override get title(): string {
    const standing = standingOn(this.scene);
    if (!standing) return "";
    return t("Score.title", {
      mode: t(`Mode.${standing.sitrep.mode}.name`),
      round: standing.state.endedIn ?? standing.round,
    });
  }

  protected override view(): object | null {
    const standing = standingOn(this.scene);
    if (!standing) return null;
    const { isGM } = game.user;
    const { sitrep, state } = standing;
    const { outcome } = state;
    return {
      collapsed: this.#collapsed,
      bar: scoreBar(standing),
      marks: marksText(standing),
      outcome: outcome && { id: outcome, text: t(`Outcome.${outcome}`) },
      stakes: sitrep.stakes,
      objectives: shownObjectives(standing, isGM).map((id) => {
        const control = controlOf(standing, id);
        const editable = isGM && !outcome && control !== "removed";
        const name = objectiveName(standing, id, isGM);
        return {
          id,
          name,
          control,
          icon: CONTROL_ICONS[control],
          text: controlText(standing, id),
          toggle:
            editable &&
            sitrep.mode === "fortify" &&
            t(control === "held" ? "Referee.setLost" : "Referee.setHeld", { name }),
          remove: editable && t("Referee.remove", { name }),
        };
      }),
      rate: !outcome && tn("Score.rate", state.rate),
      retreat: !outcome && retreatText(standing),
      warnings: warningsOf(standing),
      rollsWanted: myRequests(this.scene).some(({ kind }) => kind === "contest"),
      referee: isGM && refereeView(standing),
    };
  }
}

import { refuse } from "../../commands/refusal.js";
import { onRetreat } from "../../rules/index.js";
import { template } from "../../foundry/module.js";
import {
  combatRound,
  hasLaterEvents,
  isGone,
  objectiveName,
  standingOn,
  type Standing,
} from "../../state/sitrep/sitreps.js";
import { t, tn } from "../../foundry/i18n.js";
import { Panel, type Actions, type Fields } from "../framework/panel.js";
import { marksText, scoreBar } from "./sitrep-text.js";
import { controlOf, controlText, endingText, shownObjectives } from "../works/fighting/cover-text.js";
import { CONTROL_ICONS } from "../overlay/badges.js";
import { myRequests } from "../entry-points/prompts.js";
import { middleOf, panTo } from "../framework/viewport.js";
import { retreatText } from "./previews.js";
import { refereeActions, refereeFields, refereeView } from "./gm-tools.js";
import { Rolls } from "../rolls/rolls-window.js";

/** Clear of Foundry's sidebar. */
const FROM_RIGHT = 660;

function warningsOf(standing: Standing): string[] {
  const { sitrep, run, combat, state } = standing;
  const running = !state.outcome;
  const outcome = t(`Outcome.${onRetreat(run.setup, state.score)}`);
  const spared = run.setup.objectives.filter((id) => !state.removed.includes(id) && isGone(sitrep.scene, id));
  const rewound = hasLaterEvents(standing);
  return [
    running &&
      sitrep.mode === "holdout" &&
      state.scoreless > 0 &&
      t(state.rate === 0 ? "Score.lastRound" : "Score.lastChance", { outcome }),
    running && !combat && t(run.awaitingCombat ? "Score.awaiting" : "Score.paused"),
    running && rewound && t("Score.rewound"),
    ...spared.map(
      (id) => running && !rewound && game.user.isGM && t("Score.spared", { name: objectiveName(standing, id, true) }),
    ),
  ].filter((text) => text !== false);
}

export class Scoreboard extends Panel {
  #collapsed = false;

  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    const position = { width: 310, top: 10, left: Math.max(110, window.innerWidth - FROM_RIGHT) };
    super({
      key: "scoreboard",
      template: template("scoreboard"),
      icon: "flag",
      position,
      scene,
      local: true,
      ignoresPlaces: true,
    });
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
    const { sitrep, state, round, combat } = standing;
    const { outcome } = state;
    return {
      collapsed: this.#collapsed,
      bar: scoreBar(standing),
      marks: marksText(standing),
      outcome: outcome && { id: outcome, text: t(`Outcome.${outcome}`) },
      ending: endingText(standing),
      offset:
        !outcome &&
        combat &&
        combatRound(combat) !== round &&
        t("Score.offset", { round, combat: combatRound(combat) }),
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

import { refuse } from "../../commands/refusal.js";
import { combatRound } from "../../foundry/combats.js";
import { middleOf } from "../../foundry/grid.js";
import { t, tn } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { around, type Box, centreOf, type Point } from "../../geometry/plane.js";
import { hasZones, mechanicOf, scoresByRate } from "../../rules/sitrep/mechanics.js";
import { hasRunDry, isRunningDry, outcomeOfRetreat } from "../../rules/sitrep/play.js";
import { isFoughtOver, presetOf } from "../../rules/sitrep/presets.js";
import type { Outcome } from "../../rules/sitrep/sitrep-state.js";
import { myRequests } from "../../state/seen/requests.js";
import { markedObjectives, objectiveName, seenDueWaves, seenInPlay, seenObjectives } from "../../state/seen/sitrep.js";
import { seenToken, seenTokensById } from "../../state/seen/tokens.js";
import { knownWorks } from "../../state/seen/works.js";
import { seenZones, zonesNow } from "../../state/seen/zones.js";
import { hasLaterEvents } from "../../state/sitrep/in-play.js";
import { endingOf, marksOf } from "../../state/sitrep/marks.js";
import { isMissing } from "../../state/sitrep/objectives.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import type { BarView } from "../framework/bar.js";
import { type Actions, type Fields, Panel } from "../framework/panel.js";
import { rightEdgeFor } from "../framework/placement.js";
import { showOnMap } from "../framework/sight.js";
import { boxOfToken } from "../framework/viewport.js";
import { RollsWindow } from "../rolls/rolls-window.js";
import { tourText } from "../sample/tour.js";
import { gmToolsActions, gmToolsFields, gmToolsView, type GmToolsView } from "./gm-tools.js";
import { forecastText, objectiveStatus, type ObjectiveStatus, truthOf } from "./objective-status.js";
import { howToWin, presetName } from "./preset-text.js";
import { retreatText } from "./previews.js";
import { endingText, limitText, marksText, runningBar, runningText, scoreBar, scoreText } from "./score-text.js";

const WIDTH = 310;

interface ObjectiveRow extends ObjectiveStatus {
  id: string;
  name: string;
  isZone: boolean;
  truth: string | false;
  toggle: string | false;
  remove: string | false;
}

interface ScoreboardView {
  collapsed: boolean;
  tour: string | false;
  bar: BarView;
  marks: string[];
  hints: string[];
  outcome: { id: Outcome; text: string } | null;
  ending: string | false;
  stakes: string;
  objectives: ObjectiveRow[];
  hp: { text: string; editable: boolean } | false;
  rate: string | false;
  forecast: string | false;
  retreat: string | false;
  warnings: string[];
  /**
   * `unrecorded` is the round that is waiting for its record. `recorded` is the round in play, if it already has one.
   */
  unrecorded: { round: number; text: string } | false;
  recorded: { round: number; text: string } | false;
  waves: { id: string; label: string }[];
  rollsWanted: boolean;
  gmTools: GmToolsView | false;
}

const said = (texts: (string | false)[]): string[] => texts.filter((text) => text !== false);

function warningsOf(inPlay: SeenInPlay): string[] {
  const { sitrep, run, combat, state } = inPlay;
  if (state.outcome) return [];
  const outcome = t(`Outcome.${outcomeOfRetreat(run.setup, state)}`);
  const rewound = hasLaterEvents(inPlay);
  const isMissingButCounted = (id: string): boolean =>
    game.user.isGM && !rewound && !state.removed.includes(id) && isMissing(inPlay, id);
  return said([
    isRunningDry(run.setup, state) && t(state.rate === 0 ? "Score.lastRound" : "Score.lastChance", { outcome }),
    !combat && t(run.awaitingCombat ? "Score.awaiting" : "Score.paused"),
    rewound && t("Score.rewound"),
    ...seenObjectives(inPlay)
      .filter(isMissingButCounted)
      .map((id) => t(hasZones(sitrep) ? "Score.zoneGone" : "Score.spared", { name: objectiveName(inPlay, id) })),
  ]);
}

function objectiveRow(inPlay: SeenInPlay, id: string): ObjectiveRow {
  const { sitrep, state } = inPlay;
  const status = objectiveStatus(inPlay, id);
  const editable = game.user.isGM && !state.outcome && status.holding !== "removed" && !state.secured;
  const name = objectiveName(inPlay, id);
  const isZone = hasZones(sitrep);
  const isOwned = mechanicOf(sitrep).shows === "control";
  return {
    ...status,
    id,
    name,
    isZone,
    truth: truthOf(inPlay, id),
    toggle: editable && isOwned && t(status.holding === "held" ? "GmTools.setLost" : "GmTools.setHeld", { name }),
    remove: editable && (!isZone || isMissing(inPlay, id)) && t("GmTools.remove", { name }),
  };
}

/**
 * Lists the hints for a running sitrep. A sitrep of Interacts gets a hint on how to guard against them, and the others
 * get one on how to win.
 */
function hintsOf({ run: { setup }, state }: SeenInPlay): string[] {
  if (state.outcome) return [];
  const guardHint = state.threshold > 0 && t(`Score.guard.${presetOf(setup).contestedAround}`);
  return said([...(scoresByRate(setup) ? [] : howToWin(setup)), guardHint]);
}

function recordsOf({ run, round, state, unrecorded }: SeenInPlay): Pick<ScoreboardView, "unrecorded" | "recorded"> {
  const unrecordedKey = game.user.isGM ? "Score.unrecordedGm" : "Score.unrecorded";
  return {
    unrecorded: unrecorded !== null && { round: unrecorded, text: t(unrecordedKey, { round: unrecorded }) },
    recorded: !state.outcome && run.records.has(round) && { round, text: t("Score.recorded", { round }) },
  };
}

/** Lists the areas of the map that are fought over, which the scoreboard should avoid hiding. */
const foughtOver = (scene: Scene): Box[] => [
  ...markedObjectives(scene).map((token) => boxOfToken(scene, token)),
  ...seenZones(scene).flatMap(({ role, bounds }) => (isFoughtOver(role) ? bounds : [])),
  // Only the middle of each work is included, so that a work counts for less than an objective.
  ...knownWorks(scene).map(({ bounds }) => around(centreOf(bounds), scene.grid.size / 4)),
];

function middleOfObjective(scene: Scene, id: string): Point {
  const zone = seenZones(scene).find((other) => other.id === id);
  return zone ? centreOf(zone.bounds) : middleOf(scene, seenToken(scene, id) ?? refuse("no-objective"));
}

export class Scoreboard extends Panel<ScoreboardView> {
  #collapsed = false;
  #showsEveryEvent = false;

  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    const position = { width: WIDTH, top: 10, left: rightEdgeFor(WIDTH) };
    super({
      key: "scoreboard",
      template: template("scoreboard"),
      icon: "flag",
      position,
      scene,
      remembered: true,
      clearOf: () => foughtOver(scene),
      dependsOn: ["viewedScene", "headcounts"],
    });
    this.fields = gmToolsFields(scene);
    this.actions = {
      ...gmToolsActions(scene),
      collapse: () => (this.#collapsed = !this.#collapsed),
      earlier: () => (this.#showsEveryEvent = true),
      rolls: () => new RollsWindow().show(),
      pan: (id) => showOnMap(scene, middleOfObjective(scene, id)),
    };
  }

  override get title(): string {
    const inPlay = seenInPlay(this.scene);
    if (!inPlay) return "";
    return t("Score.title", {
      mode: presetName(inPlay.run.setup),
      round: inPlay.state.endedIn ?? inPlay.round,
    });
  }

  protected override view(): ScoreboardView | null {
    const inPlay = seenInPlay(this.scene);
    if (!inPlay) return null;
    const { isGM } = game.user;
    const { sitrep, run, state, round, combat } = inPlay;
    const { outcome, hp } = state;
    const marks = marksOf(inPlay);
    const isOffset = !outcome && !!combat && combatRound(combat) !== round;
    const objectives = seenObjectives(inPlay).map((id) => objectiveRow(inPlay, id));
    return {
      collapsed: this.#collapsed,
      tour: tourText(this.scene, outcome ? "debrief" : "fight"),
      bar: outcome ? scoreBar(marks) : runningBar(marks),
      marks: said([
        marksText(marks),
        !outcome && runningText(marks) === scoreText(marks) && limitText(marks),
        isOffset && t("Score.offset", { round, combat: combatRound(combat) }),
      ]),
      hints: hintsOf(inPlay),
      outcome: outcome && { id: outcome, text: t(`Outcome.${outcome}`) },
      ending: endingText({ ranDry: hasRunDry(run.setup, state), ending: endingOf(inPlay) }),
      stakes: sitrep.stakes,
      objectives,
      hp: hp !== null &&
        objectives.length > 0 && {
          text: t("Score.hp", { hp, most: run.setup.hp ?? hp }),
          editable: isGM && !outcome && !state.secured,
        },
      rate: !outcome && scoresByRate(sitrep) && tn("Score.rate", state.rate),
      forecast: !outcome && hasZones(sitrep) && forecastText(inPlay, zonesNow(inPlay)),
      retreat: !outcome && presetOf(sitrep).source === "valkyrion" && retreatText(inPlay),
      warnings: warningsOf(inPlay),
      ...recordsOf(inPlay),
      waves: seenDueWaves(inPlay).map(({ id, round: due, tokens }) => ({
        id,
        label: tn("Waves.bringOnThis", seenTokensById(this.scene, tokens).length, { round: due }),
      })),
      rollsWanted: myRequests(this.scene).some(({ kind }) => kind === "contest"),
      gmTools: isGM && gmToolsView(inPlay, this.#showsEveryEvent),
    };
  }
}

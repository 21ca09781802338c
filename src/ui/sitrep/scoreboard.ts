import { refuse } from "../../commands/refusal.js";
import { getCombatRound } from "../../foundry/combats.js";
import { getTokenCentre } from "../../foundry/grid.js";
import { formatNumber, t, tn } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { type Box, buildBoxAround, getBoxCentre, type Point } from "../../geometry/plane.js";
import { LIMITS } from "../../rules/limits.js";
import { getMechanic, hasZones, scoresByRate } from "../../rules/sitrep/mechanics.js";
import { getRetreatOutcome, hasReachedScorelessLimit, isNearScorelessLimit } from "../../rules/sitrep/play.js";
import { getPreset, isFoughtOverWorks } from "../../rules/sitrep/presets.js";
import type { Outcome } from "../../rules/sitrep/sitrep-state.js";
import { findOpenLull } from "../../state/preparation/preparation.js";
import { listDueWeapons } from "../../state/seen/reminders.js";
import { listOwnRequests } from "../../state/seen/requests.js";
import { findSeenInPlay, formatObjectiveName, isSitrepFull, listSeenObjectives } from "../../state/seen/sitrep.js";
import { findSeenToken } from "../../state/seen/tokens.js";
import { listSeenDueWaves } from "../../state/seen/waves.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { computeZoneStatus, listSeenZones } from "../../state/seen/zones.js";
import { hasLaterEvents } from "../../state/sitrep/in-play.js";
import { buildCurrentMarks, findEnding } from "../../state/sitrep/marks.js";
import { isObjectiveMissing } from "../../state/sitrep/objectives.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { buildReminderActions } from "../fighting/reminders.js";
import type { BarView } from "../framework/bar.js";
import type { Actions } from "../framework/panel.js";
import { showOnMap } from "../framework/panning.js";
import { computeLeftBesideSidebar } from "../framework/placement.js";
import { StandalonePanel } from "../framework/standalone-panel.js";
import { canCallLull } from "../preparation/lull.js";
import { RollsPrompt } from "../rolls/rolls-prompt.js";
import { describeTourStep } from "../ready-made/tour.js";
import { buildArrivedWaveActions, listWaveStrengthRows, type WaveStrengthRow } from "../waves/arrived-waves.js";
import { describeWaveButton, listAllWaveProblems } from "../waves/wave-text.js";
import { buildFallActions, describeFall } from "./fall.js";
import { buildGmToolsActions, buildGmToolsView, type GmToolsView } from "./gm-tools.js";
import { describeZoneForecast, describeZoneTruth, getObjectiveStatus, getZoneStatus } from "./objective-status.js";
import { describeHowToWin, getPresetName } from "./preset-text.js";
import { describeRetreat } from "./previews.js";
import { RunningSitrepPage } from "./running-page.js";
import {
  buildFinalScoreBar,
  buildRunningScoreBar,
  describeEnding,
  describeRunningScore,
  describeScore,
  describeTimeLimit,
  describeVictoryThresholds,
} from "./score-text.js";
import { listSitrepPieceBounds } from "./setup/lay-out.js";
import { fillStatusSlots, fillTextSlot } from "./status-slots.js";

const WIDTH = 310;

interface ObjectiveRow {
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
  hasForecast: boolean;
  retreat: string | false;
  warnings: string[];
  /**
   * `unrecorded` is the round that is waiting for its record. `recorded` is the round in play, if it already has one.
   */
  unrecorded: { round: number; text: string } | false;
  recorded: { round: number; text: string } | false;
  /** This is the question of what the fall of the last PC means, while it is unanswered. */
  fall: string | false;
  /** These waves are due. */
  waves: { id: string; label: string }[];
  arrivedWaves: WaveStrengthRow[];
  /** The GM has asked to be reminded of these weapons, and has not landed them in this round. */
  dueWeapons: { name: string; label: string; stop: string }[];
  rollsWanted: boolean;
  isLull: boolean;
  canCallLull: boolean;
  gmTools: GmToolsView | false;
}

const dropFalseTexts = (texts: (string | false)[]): string[] => texts.filter((text) => text !== false);

function listScoreboardWarnings(inPlay: SeenInPlay): string[] {
  const { sitrep, run, combat, state } = inPlay;
  if (state.outcome) return [];
  const outcome = t(`Outcome.${getRetreatOutcome(run.setup, state)}`);
  const rewound = hasLaterEvents(inPlay);
  const isMissingButCounted = (id: string): boolean =>
    game.user.isGM && !rewound && !state.removed.includes(id) && isObjectiveMissing(inPlay, id);
  return dropFalseTexts([
    isNearScorelessLimit(run.setup, state) && t(state.rate === 0 ? "Score.lastRound" : "Score.lastChance", { outcome }),
    !combat && t(run.awaitingCombat ? "Score.awaiting" : "Score.paused"),
    rewound && t("Score.rewound"),
    ...listAllWaveProblems(sitrep.scene),
    game.user.isGM && isSitrepFull(sitrep) && t("Score.full", { limit: formatNumber(LIMITS.entriesPerLog) }),
    ...listSeenObjectives(inPlay)
      .filter(isMissingButCounted)
      .map((id) =>
        t(hasZones(sitrep) && !sitrep.scene.regions.has(id) ? "Score.zoneGone" : "Score.spared", {
          name: formatObjectiveName(inPlay, id),
        }),
      ),
  ]);
}

function buildObjectiveRow(inPlay: SeenInPlay, id: string): ObjectiveRow {
  const { sitrep, state } = inPlay;
  const status = getObjectiveStatus(inPlay, id);
  const editable = game.user.isGM && !state.outcome && status.holding !== "removed" && !state.secured;
  const name = formatObjectiveName(inPlay, id);
  const isZone = hasZones(sitrep);
  const mayRemove = !isZone || inPlay.run.works.has(id) || isObjectiveMissing(inPlay, id);
  const isOwned = getMechanic(sitrep).shows === "control";
  return {
    id,
    name,
    isZone,
    truth: describeZoneTruth(inPlay, id),
    toggle: editable && isOwned && t(status.holding === "held" ? "GmTools.setLost" : "GmTools.setHeld", { name }),
    remove: editable && mayRemove && t(isFoughtOverWorks(sitrep) ? "GmTools.destroy" : "GmTools.remove", { name }),
  };
}

/**
 * Lists the hints for a running sitrep. A sitrep of Interacts gets a hint on how to guard against them, and the others
 * get one on how to win.
 */
function listScoreboardHints({ run: { setup }, state }: SeenInPlay): string[] {
  if (state.outcome) return [];
  const guardHint = state.threshold > 0 && t(`Score.guard.${getPreset(setup).contestedAround}`);
  return dropFalseTexts([...(scoresByRate(setup) ? [] : describeHowToWin(setup)), guardHint]);
}

function buildRecordNotices({
  run,
  round,
  state,
  unrecorded,
}: SeenInPlay): Pick<ScoreboardView, "unrecorded" | "recorded"> {
  const unrecordedKey = game.user.isGM ? "Score.unrecordedGm" : "Score.unrecorded";
  return {
    unrecorded: unrecorded !== null && { round: unrecorded, text: t(unrecordedKey, { round: unrecorded }) },
    recorded: !state.outcome && run.records.has(round) && { round, text: t("Score.recorded", { round }) },
  };
}

/** Lists the areas of the map that are fought over, which the scoreboard should avoid hiding. */
const listFoughtOverAreas = (scene: Scene): Box[] => [
  ...listSitrepPieceBounds(scene),
  // Only the middle of each work is included, so that a work counts for less than an objective.
  ...listKnownWorks(scene).map(({ bounds }) => buildBoxAround(getBoxCentre(bounds), scene.grid.size / 4)),
];

function getObjectiveCentre(scene: Scene, id: string): Point {
  const zone = listSeenZones(scene).find((other) => other.id === id);
  return zone ? getBoxCentre(zone.bounds) : getTokenCentre(scene, findSeenToken(scene, id) ?? refuse("no-objective"));
}

function fillScoreboardSlots(scene: Scene, content: HTMLElement, changedIds?: string[]): void {
  const inPlay = findSeenInPlay(scene);
  if (!inPlay) return;
  const zones = hasZones(inPlay.sitrep) && computeZoneStatus(inPlay);
  for (const id of changedIds ?? listSeenObjectives(inPlay)) {
    const row = content.querySelector<HTMLElement>(`[data-objective="${id}"]`);
    if (row) fillStatusSlots(row, zones ? getZoneStatus(inPlay, id, zones) : getObjectiveStatus(inPlay, id));
  }
  if (zones) fillTextSlot(content, "forecast", describeZoneForecast(inPlay, zones));
}

export class Scoreboard extends StandalonePanel<ScoreboardView> {
  #collapsed = false;

  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    const position = { width: WIDTH, top: 10, left: computeLeftBesideSidebar(WIDTH) };
    super({
      key: "scoreboard",
      template: template("scoreboard"),
      icon: "flag",
      position,
      scene,
      remembered: true,
      mode: "scoring",
      listAreasToAvoid: () => listFoughtOverAreas(scene),
      dependsOn: ["viewedScene", "headcounts", "actors"],
      fillSlots: (content, changedIds) => {
        fillScoreboardSlots(scene, content, changedIds);
      },
    });
    this.actions = {
      ...buildGmToolsActions(scene),
      ...buildFallActions(scene),
      ...buildReminderActions(scene),
      ...buildArrivedWaveActions(scene),
      collapse: () => (this.#collapsed = !this.#collapsed),
      correct: () => new RunningSitrepPage(scene).show(),
      rolls: () => new RollsPrompt().show(),
      pan: (id) => showOnMap(scene, getObjectiveCentre(scene, id)),
    };
  }

  override get title(): string {
    const inPlay = findSeenInPlay(this.scene);
    if (!inPlay) return "";
    return t("Score.title", {
      mode: getPresetName(inPlay.run.setup),
      round: inPlay.state.endedIn ?? inPlay.round,
    });
  }

  protected override view(): ScoreboardView | null {
    const inPlay = findSeenInPlay(this.scene);
    if (!inPlay) return null;
    const { isGM } = game.user;
    const { sitrep, run, state, round, combat } = inPlay;
    const { outcome, hp } = state;
    const marks = buildCurrentMarks(inPlay);
    const isOffset = !outcome && !!combat && getCombatRound(combat) !== round;
    const objectives = listSeenObjectives(inPlay).map((id) => buildObjectiveRow(inPlay, id));
    return {
      collapsed: this.#collapsed,
      tour: describeTourStep(this.scene, outcome ? "debrief" : "fight"),
      bar: outcome ? buildFinalScoreBar(marks, outcome) : buildRunningScoreBar(marks),
      marks: dropFalseTexts([
        describeVictoryThresholds(marks),
        !outcome && describeRunningScore(marks) === describeScore(marks) && describeTimeLimit(marks),
        isOffset && t("Score.offset", { round, combat: getCombatRound(combat) }),
      ]),
      hints: listScoreboardHints(inPlay),
      outcome: outcome && { id: outcome, text: t(`Outcome.${outcome}`) },
      ending: describeEnding({ ranDry: hasReachedScorelessLimit(run.setup, state), ending: findEnding(inPlay) }),
      stakes: sitrep.stakes,
      objectives,
      hp: hp !== null &&
        objectives.length > 0 && {
          text: t("Score.hp", { hp, most: run.setup.hp ?? hp }),
          editable: isGM && !outcome && !state.secured,
        },
      rate: !outcome && scoresByRate(sitrep) && tn("Score.rate", state.rate),
      hasForecast: !outcome && hasZones(sitrep),
      retreat: !outcome && getPreset(sitrep).source === "valkyrion" && describeRetreat(inPlay),
      warnings: listScoreboardWarnings(inPlay),
      ...buildRecordNotices(inPlay),
      fall: describeFall(inPlay),
      waves: listSeenDueWaves(inPlay).map((wave) => ({ id: wave.id, label: describeWaveButton(this.scene, wave) })),
      arrivedWaves: outcome ? [] : listWaveStrengthRows(this.scene),
      dueWeapons: listDueWeapons(inPlay).map(({ name }) => ({
        name,
        label: t("Blast.due", { name }),
        stop: t("Blast.stopReminding", { name }),
      })),
      rollsWanted: listOwnRequests(this.scene).some(({ kind }) => kind === "contest"),
      isLull: !!findOpenLull(this.scene),
      canCallLull: canCallLull(this.scene),
      gmTools: isGM && buildGmToolsView(inPlay),
    };
  }
}

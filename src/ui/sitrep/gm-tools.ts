// This file holds the GM's buttons on the scoreboard, which are those that are needed while the fight goes on.
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { findLastRound } from "../../rules/sitrep/setup.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { findSeenLoad } from "../../state/seen/sitrep.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import type { GmEvent } from "../../storage/sitrep/entries.js";
import { askNumber } from "../framework/ask.js";
import type { Choice } from "../framework/choices.js";
import type { Actions } from "../framework/panel.js";
import { FieldError, parseWhole } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { isPaused, isWaitingForCombat } from "../next-step/readiness.js";
import { listAttachableCombats } from "./combats.js";
import { RecordPage } from "./record-page.js";
import { requireSeenInPlay } from "./require-in-play.js";

export interface GmToolsView {
  running: boolean;
  /** This is true if the squad prepared for this sitrep, and so may prepare for the next. */
  prepared: boolean;
  canBegin: boolean;
  /** `forward` holds the round that a sitrep without a combat can be stepped to. */
  forward: { round: number } | false;
  combats: Choice[] | false;
}

export function buildGmToolsView(inPlay: SeenInPlay): GmToolsView {
  const { sitrep, round, state } = inPlay;
  return {
    running: !state.outcome,
    prepared: !!findPreparation(sitrep.scene)?.attacked,
    canBegin: isWaitingForCombat(inPlay),
    forward: isPaused(inPlay) && !state.outcome && round < LIMITS.round && { round: round + 1 },
    combats: !state.outcome && listAttachableCombats(inPlay),
  };
}

export const recordGmEvent = (scene: Scene, event: GmEvent): Promise<unknown> =>
  submitCommand(scene, "recordEvent", { event });

export function parsePoints(text: string): number {
  const points = parseWhole(text, -MAX_FIGURE, MAX_FIGURE);
  if (points === 0) throw new FieldError("zero");
  return points;
}

export async function askForDamage(scene: Scene): Promise<void> {
  const inPlay = requireSeenInPlay(scene);
  const objective = idOf(findSeenLoad(inPlay) ?? refuse("objective-removed"));
  const field = { label: t("GmTools.damagePoints"), read: parsePoints };
  const points = await askNumber(t("GmTools.damage"), t("GmTools.damageHint", { hp: inPlay.state.hp ?? 0 }), field);
  if (points) await recordGmEvent(scene, { type: "damage", objective, points });
}

/** The scoreboard and the sitrep's own page both have these buttons. */
export const buildRoundActions = (scene: Scene): Actions<"round" | "records"> => ({
  round: (round) => submitCommand(scene, "pauseSitrep", { round: Number(round) }),
  records: () => new RecordPage(scene).show(),
});

type GmToolsAction =
  "toggle" | "remove" | "attach" | "round" | "records" | "damage" | "sendWave" | "dropRecord" | "recordNow";

export const buildGmToolsActions = (scene: Scene): Actions<GmToolsAction> => ({
  toggle: (objective) =>
    recordGmEvent(scene, {
      type: "set-control",
      objective,
      held: !requireSeenInPlay(scene).state.held.includes(objective),
    }),
  remove: (objective) => recordGmEvent(scene, { type: "remove", objective }),
  attach: (combat) => submitCommand(scene, "attachCombat", { combat, instead: true }),
  ...buildRoundActions(scene),
  damage: () => askForDamage(scene),
  sendWave: (wave) => submitCommand(scene, "sendWave", { wave }),
  dropRecord: (round) => submitCommand(scene, "dropPresence", { round: Number(round) }),
  recordNow(round) {
    const { run, round: currentRound } = requireSeenInPlay(scene);
    const through = Math.max(Number(round), Math.min(currentRound - 1, findLastRound(run.setup) ?? currentRound));
    return submitCommand(scene, "recordPresence", { round: Number(round), through });
  },
});

// This file lists the combats that a sitrep can follow, and asks the GM what to do when one ends or another begins.
import { getCombatRound, isCombatOf } from "../../foundry/combats.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { LIMITS } from "../../rules/limits.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { computeZoneStatus } from "../../state/seen/zones.js";
import { needsPresenceRecord } from "../../state/sitrep/in-play.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { askQuestion } from "../framework/ask.js";
import type { Choice } from "../framework/choices.js";
import { listOpenPanels } from "../framework/panel-window.js";
import { submitCommand } from "../framework/submit-command.js";
import { buildRecordsWith, createTextForRound, describeResultWith, describeRetreat } from "./previews.js";

/** Lists every combat as a choice, with the scene's own combats first. */
export function listCombatChoices(scene: Scene, chosen?: string): Choice[] {
  const combats = game.combats.contents.map((combat, index) => {
    const own = isCombatOf(scene, combat);
    const name = t(combat.started ? "Setup.combatInRound" : "Setup.combatUnstarted", {
      number: index + 1,
      round: combat.round,
    });
    const isElsewhere = !own && (!!combat.scene || combat.combatants.size > 0);
    const label = isElsewhere ? t("Setup.combatElsewhere", { combat: name }) : name;
    return { own, value: idOf(combat), label, chosen: combat.id === chosen };
  });
  return combats.sort((a, b) => Number(b.own) - Number(a.own));
}

/**
 * Refreshes the tab's page and the scoreboard whenever a combat changes. What they offer depends on combats that no
 * sitrep follows, and no change is announced for those.
 */
export function watchCombatChoices(): void {
  for (const hook of ["createCombat", "updateCombat", "deleteCombat", "createCombatant", "deleteCombatant"] as const) {
    Hooks.on(hook, () => {
      for (const panel of listOpenPanels())
        if (panel.layout.isTabPage || panel.layout.key === "scoreboard") panel.refresh();
    });
  }
}

/** Asks the GM what became of the last round, because deleting a combat does not end its round. */
export async function handleCombatEnded(scene: Scene): Promise<void> {
  const inPlay = findSeenInPlay(scene);
  if (!inPlay || inPlay.state.outcome) return;
  const { round } = inPlay;
  const text = createTextForRound(inPlay, (current) => {
    const lacksRecord = needsPresenceRecord(current.run, round);
    const records = lacksRecord
      ? buildRecordsWith(current.run, round, computeZoneStatus(current).headcounts)
      : current.run.records;
    const result = describeResultWith(current, { records }, Math.min(LIMITS.round, round + 1));
    const hint = t("Ended.hint", { scene: scene.name, round });
    return current.combat ? null : [hint, t("Ended.ifScored", { result }), describeRetreat(current)];
  });
  const answer = await askQuestion({
    title: t("Ended.title"),
    text,
    answers: { score: t("Ended.score"), retreat: t("GmTools.retreat") },
    cancel: t("Ended.keep"),
  });
  if (!answer) return;
  if (answer === "score") await submitCommand(scene, "pauseSitrep", { round: round + 1 });
  else await submitCommand(scene, "recordEvent", { event: { type: "retreat" } });
}

/**
 * Offers to attach the sitrep to a combat that has begun. A paused sitrep never attaches itself, but the GM should not
 * have to remember to do it.
 */
export async function handleCombatBegun(scene: Scene, combat: Combat): Promise<void> {
  const inPlay = findSeenInPlay(scene);
  if (!inPlay) return;
  const from = getCombatRound(combat);
  const answer = await askQuestion({
    title: t("Begun.title"),
    text: createTextForRound(inPlay, (current) =>
      current.combat ? null : [t("Begun.hint", { scene: scene.name, round: current.round })],
    ),
    answers: { attach: t("Begun.attach") },
    cancel: t("Begun.leave"),
  });
  if (!answer) return;
  await submitCommand(scene, "attachCombat", { combat: idOf(combat), from });
}

/**
 * Lists the combats that a sitrep can be attached to: any combat while it has none, or else the scene's other combats.
 */
export function listAttachableCombats({ sitrep: { scene }, combat }: SeenInPlay): Choice[] {
  const others = game.combats.filter((other) => other !== combat && (!combat || isCombatOf(scene, other))).map(idOf);
  return listCombatChoices(scene).filter(({ value }) => others.includes(value));
}

// This file stores a battle plan, which is the part of a set-up in the scene's own journals: its sitrep, waves,
// deadline and reminders.
import { writeFlags } from "../../foundry/flags.js";
import { computeStableId } from "../../foundry/ids.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { findPreparation, readStoredPreparation } from "../../state/preparation/preparation.js";
import { readSceneJournal } from "../../state/scene-journal.js";
import { readSitrepIds } from "../../state/sitrep/sitreps.js";
import type { BattlePlan } from "../../storage/defences/snapshot.js";
import { buildEntriesUpdate } from "../../storage/journal.js";
import type { PreparationEntry } from "../../storage/preparation/entries.js";
import { SceneEntry } from "../../storage/scene-entries.js";
import type { CommandContext } from "../command.js";
import { refuse, requireValidInput } from "../refusal.js";
import { buildNextSitrep } from "../sitrep/next-sitrep.js";
import { checkWriteSucceeded } from "../writes.js";

/** Builds the entries that begin a preparation with these hours and stores, and with no others. */
function listPreparationEntries(
  { id, scene }: CommandContext,
  { hours, stores, ownHours }: BattlePlan,
): [string, PreparationEntry][] {
  const earlier = [...(findPreparation(scene)?.stores.keys() ?? [])];
  const emptied = Object.fromEntries(earlier.map((material) => [material, null]));
  return [
    [id, { type: "set", begins: true, hours: hours ?? null, stores: { ...emptied, ...stores } }],
    ...ownHours.map((own, index): [string, PreparationEntry] => [
      computeStableId(id, "own-hours", index),
      { type: "allow", ...own },
    ]),
  ];
}

/** Builds the update that adds the command's entry to the scene's journal, and switches reminders on and off. */
export function buildSceneJournalUpdate(
  { id, scene }: CommandContext,
  entry: SceneEntry,
  reminders: { on: Weapon[]; off: Weapon[] },
): object {
  const changes = [
    ...reminders.off.map((weapon): SceneEntry => ({ type: "reminder", weapon, on: false })),
    ...reminders.on.map((weapon): SceneEntry => ({ type: "reminder", weapon, on: true })),
  ];
  return buildEntriesUpdate(readSceneJournal(scene) ?? refuse("unreadable"), [
    [id, requireValidInput(SceneEntry, entry)],
    ...changes.map((change, index): [string, SceneEntry] => [computeStableId(id, "reminder", index), change]),
  ]);
}

/** Refuses before anything is made if one of the journals that a battle plan goes in cannot be read. */
export function checkJournalsAreReadable(scene: Scene): void {
  if (!readSceneJournal(scene) || !readSitrepIds(scene) || !readStoredPreparation(scene)) refuse("unreadable");
}

interface BattlePlanWrite {
  battlePlan: BattlePlan;
  /** If this is false, the scene's preparation stays as it is. */
  beginsPreparation: boolean;
  journal: object;
}

/** Opens the sitrep and begins the preparation in one write. */
export function commitBattlePlan(
  context: CommandContext,
  { battlePlan, beginsPreparation, journal }: BattlePlanWrite,
): Promise<void> {
  const { scene } = context;
  const preparations = readStoredPreparation(scene)?.journal ?? refuse("unreadable");
  return checkWriteSucceeded(
    context,
    writeFlags(scene, {
      journal,
      ...(battlePlan.briefing && { sitreps: buildNextSitrep(context, battlePlan.briefing, battlePlan.waves) }),
      ...(beginsPreparation && {
        preparation: buildEntriesUpdate(preparations, listPreparationEntries(context, battlePlan)),
      }),
    }),
  );
}

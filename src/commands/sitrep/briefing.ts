// These commands open a sitrep, change its briefing, and delete an archived one.
import * as v from "valibot";
import { buildRawFlagData, readFlag, updateDocument, writeFlags } from "../../foundry/flags.js";
import { computeStableId } from "../../foundry/ids.js";
import { buildKeyDeletion } from "../../foundry/versions.js";
import { clamp } from "../../rules/arithmetic.js";
import { LIMITS } from "../../rules/limits.js";
import { getLibrary } from "../../state/library/library.js";
import { addSceneEntry } from "../../state/scene-journal.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { DEFAULT_BRIEFING, findCurrentSitrep, listFollowedCombatIds, listSitreps } from "../../state/sitrep/sitreps.js";
import { isWaveWaiting } from "../../state/sitrep/waves.js";
import { findEntryByName } from "../../storage/library/library.js";
import type { Briefing } from "../../storage/sitrep/entries.js";
import { WavePlan } from "../../storage/sitrep/wave-entries.js";
import { Id } from "../../storage/values.js";
import { BriefingArgument } from "../arguments.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { checkWriteSucceeded, writeWithReceipt } from "../writes.js";
import { buildNextSitrep } from "./next-sitrep.js";
import { commitToSitrep } from "./shared.js";

/**
 * Looks up the preset that a briefing names, if any, and adds its mode and its numbers. The preset of the scene's
 * sitrep can be named even if the library lacks it.
 */
function resolveBriefingPreset(scene: Scene, briefing: Partial<Briefing>): Partial<Briefing> {
  if (!briefing.preset) return briefing;
  const { preset, mode, presetNumbers } = findCurrentSitrep(scene) ?? DEFAULT_BRIEFING;
  const copies = preset && presetNumbers ? [{ name: preset, mode, numbers: presetNumbers }] : [];
  const found =
    findEntryByName([...getLibrary().presets, ...copies], briefing.preset) ??
    refuse("no-entry", { name: briefing.preset });
  return { ...briefing, preset: found.name, mode: found.mode, presetNumbers: found.numbers };
}

/** Lists the plans of a sitrep's waiting waves for the next sitrep, counted from its first round. */
function listCarriedWaves({ scene, waves, run }: Sitrep, keepsZones: boolean): WavePlan[] {
  return waves
    .filter((wave) => isWaveWaiting(scene, wave))
    .map((earlier) => {
      const round = clamp(earlier.round - (run?.setup.firstRound ?? 1) + 1, 1, LIMITS.round);
      return v.parse(WavePlan, { ...earlier, round, zone: keepsZones ? earlier.zone : null });
    });
}

/**
 * Archives the scene's sitrep, if it has one, and opens the next. With `waves`, those that have yet to arrive wait for
 * the next sitrep, either to arrive in the same zones or where they stand.
 */
export const newSitrep = command({
  sender: "gm",
  args: { briefing: v.optional(BriefingArgument, {}), waves: v.optional(v.picklist(["same-zones", "in-place"])) },
  run(context, args) {
    const { scene } = context;
    const previous = findCurrentSitrep(scene);
    const briefing = { ...DEFAULT_BRIEFING, ...resolveBriefingPreset(scene, args.briefing) };
    const waves = previous && args.waves ? listCarriedWaves(previous, args.waves === "same-zones") : [];
    return checkWriteSucceeded(context, writeFlags(scene, { sitreps: buildNextSitrep(context, briefing, waves) }));
  },
});

export const briefSitrep = command({
  sender: "gm",
  args: { changes: BriefingArgument },
  run(context, { changes }) {
    const sitrep = findCurrentSitrep(context.scene);
    if (!sitrep) return newSitrep.run(context, { briefing: changes });
    const { mode, duration, preset, trueZone, hp, rounds, allies } = changes;
    const changesRules = [mode, duration, preset, trueZone, hp, rounds, allies].some((change) => change !== undefined);
    if (sitrep.run && changesRules) refuse("already-started");
    return commitToSitrep(context, sitrep, { type: "brief", changes: resolveBriefingPreset(context.scene, changes) });
  },
});

/** Deletes an archived sitrep's journal, and the record of its cards. The cards themselves stay in the chat. */
export const deleteSitrep = command({
  sender: "gm",
  args: { sitrep: Id },
  async run(context, { sitrep: id }) {
    const { scene } = context;
    const sitrep = listSitreps(scene).find((other) => other.id === id && other.archived) ?? refuse("not-archived");
    const combats = listFollowedCombatIds(sitrep).filter((combat) => game.combats.has(combat));
    if (combats.length > 0)
      await addSceneEntry(scene, computeStableId("used-combats", id), { type: "used-combats", combats });
    const addresses = Object.keys(readFlag(scene, "posted") ?? {}).filter((address) => address.startsWith(`${id}:`));
    const posted = buildKeyDeletion(...addresses);
    return writeWithReceipt(context, () =>
      updateDocument(scene, buildRawFlagData({ sitreps: buildKeyDeletion(id), posted })),
    );
  },
});

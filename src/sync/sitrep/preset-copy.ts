// This task keeps a briefing's copy of the GM's preset the same as the library's, so that the scene takes the latest
// numbers with it to another world.
import { computeStableId } from "../../foundry/ids.js";
import { getLibrary } from "../../state/library/library.js";
import { addSitrepEntries, findCurrentSitrep } from "../../state/sitrep/sitreps.js";
import { findEntryByName } from "../../storage/library/library.js";
import type { UpkeepTask } from "../upkeep-task.js";

async function syncPresetCopy(scene: Scene): Promise<void> {
  const sitrep = findCurrentSitrep(scene);
  const preset = sitrep?.preset && !sitrep.run && findEntryByName(getLibrary().presets, sitrep.preset);
  if (!preset || JSON.stringify(preset.numbers) === JSON.stringify(sitrep.presetNumbers)) return;
  const id = computeStableId("preset-copy", sitrep.id, sitrep.journal.seq);
  await addSitrepEntries(sitrep, [[id, { type: "brief", changes: { presetNumbers: preset.numbers } }]]);
}

export const presetCopyTask: UpkeepTask = { runsAfter: ["anything"], run: syncPresetCopy };

import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { renderTemplate } from "../../foundry/interface/templates.js";
import { template } from "../../foundry/module.js";
import { writeUntilDone } from "../../foundry/writes.js";
import { createNameFormatter } from "../../state/seen/names.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { getPresetName } from "../../ui/sitrep/preset-text.js";
import { preventEnrichment } from "../chat/enrichment.js";
import { Debrief } from "./debrief-facts.js";
import { buildDebriefView } from "./debrief-view.js";

/**
 * Saves the debrief as a journal entry. The text is safe for any player, because the GM may show it to them later.
 * Saving the same debrief again creates no second entry. Returns the entry's name.
 */
export async function saveDebrief(scene: Scene, facts: Debrief, run: string): Promise<string> {
  const content = preventEnrichment(
    await renderTemplate(template("debrief"), buildDebriefView(facts, createNameFormatter(scene, ANY_PLAYER))),
  );
  const name = t("Card.debrief", {
    scene: scene.name,
    mode: facts.preset ? getPresetName(facts.preset) : t("Navigation.tab.sitrep"),
  });
  const _id = computeStableId("debrief", run, content);
  const data = { _id, name, pages: [{ name, type: "text" as const, text: { content } }] };
  await writeUntilDone(
    () => (game.journal.has(_id) ? [] : [data]),
    (batch) => JournalEntry.createDocuments(batch, { keepId: true }),
  );
  if (!game.journal.has(_id)) refuse("vetoed");
  return name;
}

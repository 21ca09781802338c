// This card tells the GMs what an Undo could not give back.
import * as v from "valibot";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import { describeIncompleteUndo } from "../../ui/fighting/damage-text.js";
import { buildSceneCardListing, type Card, type CardType, type LazyCard } from "../card-type.js";
import type { NoteCardView } from "../note.js";

const IncompleteUndoFacts = v.object({
  kind: v.literal("incompleteUndo"),
  sheets: v.array(v.object({ name: v.string(), notRestored: v.array(v.string()) })),
});
type IncompleteUndoFacts = v.InferOutput<typeof IncompleteUndoFacts>;

const listIncompleteUndoCards = (scene: Scene): LazyCard<IncompleteUndoFacts>[] =>
  getSceneRecord(scene).incompleteUndos.map(({ id, steps }) => {
    const listing = buildSceneCardListing(scene, id);
    const build = (): Card<IncompleteUndoFacts> => ({
      ...listing,
      audience: listGmsAndOwners(),
      facts: { kind: "incompleteUndo", sheets: steps.map(({ name, notRestored }) => ({ name, notRestored })) },
    });
    return { ...listing, build };
  });

const drawIncompleteUndo = ({ sheets }: IncompleteUndoFacts): NoteCardView => ({
  icon: "rotate-left",
  heading: t("Card.incompleteUndo"),
  lines: sheets.flatMap(({ name, notRestored }) => describeIncompleteUndo(name, notRestored)),
});

export const incompleteUndoCard: CardType<IncompleteUndoFacts> = {
  schema: IncompleteUndoFacts,
  template: "note",
  list: listIncompleteUndoCards,
  draw: drawIncompleteUndo,
};

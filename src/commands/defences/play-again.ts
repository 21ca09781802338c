// This command puts a played scene back to how it was prepared. Journals are only added to: each work is opened
// afresh, the sitrep is archived and a preparation begins.
import { deleteCombats } from "../../foundry/combats.js";
import { buildRawFlagData, readRawFlags } from "../../foundry/flags.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { getRegionOutline, isDrawnZone } from "../../foundry/regions.js";
import { displaceTokens } from "../../foundry/token-moves.js";
import { getTokenPlacement, listTokensById } from "../../foundry/tokens.js";
import { Spot } from "../../foundry/versions.js";
import { deleteExistingDocuments, updateSceneDocuments } from "../../foundry/writes.js";
import { planReset, type Reset } from "../../state/defences/play.js";
import { readTokenData } from "../../state/defences/set-up.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import { isOurRegion } from "../../state/works/laid-regions.js";
import { readRegion } from "../../state/works/works.js";
import { hasPreparation } from "../../storage/defences/defence.js";
import type { DocumentData, SetUp } from "../../storage/defences/snapshot.js";
import { buildEntriesUpdate } from "../../storage/journal.js";
import { command, type CommandContext } from "../command.js";
import { requireValidInput } from "../refusal.js";
import { deleteOrphanedZones } from "../sitrep/deployment-zones.js";
import { unmarkOrDeleteZones } from "../sitrep/zone-data.js";
import { commitToWork, createDocumentsOrRefuse } from "../writes.js";
import { buildSceneJournalUpdate, checkJournalsAreReadable, commitBattlePlan } from "./battle-plan.js";
import { listSetUpEntries } from "./work-entries.js";

/** Demolishes the works, and clears the zones, that came after the set-up. */
async function removeAddedRegions(context: CommandContext, { addedWorks, addedZones }: Reset): Promise<void> {
  const { id, scene } = context;
  for (const work of addedWorks)
    await commitToWork({ ...context, id: computeStableId(id, "demolish", work.id) }, work, { type: "demolish" });
  await unmarkOrDeleteZones(scene, addedZones);
}

/** Builds the update that puts one of Dig In's Regions back in its place, and opens its work afresh. */
function buildRegionUpdate(
  { id, scene }: CommandContext,
  { data, work }: SetUp["regions"][number],
): { _id: string } | undefined {
  const region = scene.regions.get(data._id);
  const reading = region && readRegion(scene, region);
  const opened = computeStableId(id, "open", data._id);
  if (!region || typeof reading !== "object" || reading.work?.opened === opened) return undefined;
  const { laid, role } = readRawFlags(data);
  const entries = work && listSetUpEntries(scene, { region: data._id, opened }, work, getRegionOutline(region));
  const { _id, shapes, elevation } = data;
  return {
    _id,
    ...((isOurRegion(region) || isDrawnZone(region)) && { shapes, elevation }),
    ...buildRawFlagData({
      ...(!!laid && { laid }),
      ...(!!role && { role }),
      ...(entries && { work: buildEntriesUpdate(reading.journal, entries), places: [] }),
    }),
  };
}

async function restoreRegions(context: CommandContext, { regions }: SetUp): Promise<void> {
  const { scene } = context;
  await createDocumentsOrRefuse(scene, "Region", ...regions.map(({ data }) => data));
  await updateSceneDocuments(
    scene,
    "Region",
    regions.flatMap((region) => buildRegionUpdate(context, region) ?? []),
  );
}

/** A token that differs from its set-up only in these fields is moved back. Any other is made again. */
const PLACE_FIELDS = ["x", "y", "elevation", "level", "hidden"];

function listChangedFields(token: TokenDocument, data: DocumentData): string[] {
  const current = readTokenData(token);
  return Object.keys(current).filter((field) => JSON.stringify(current[field]) !== JSON.stringify(data[field]));
}

async function restoreTokens(scene: Scene, { setUp, addedTokens }: Reset): Promise<void> {
  const changes = setUp.tokens.flatMap((data) =>
    listTokensById(scene, [data._id]).map((token) => ({ token, data, fields: listChangedFields(token, data) })),
  );
  const altered = changes.filter(({ fields }) => fields.some((field) => !PLACE_FIELDS.includes(field)));
  const moved = changes.filter((change) => change.fields.length > 0 && !altered.includes(change));
  await deleteExistingDocuments(scene, "Token", [...addedTokens, ...altered.map(({ token }) => token)].map(idOf));
  await createDocumentsOrRefuse(scene, "Token", ...setUp.tokens);
  // Tokens are hidden before they move, so that nobody sees where a wave waits.
  await updateSceneDocuments(
    scene,
    "Token",
    moved.flatMap(({ data: { _id, hidden }, fields }) => (fields.includes("hidden") ? { _id, hidden } : [])),
  );
  const places = [
    ...moved.map(({ token, data }) => [token, requireValidInput(Spot, data)] as const),
    ...setUp.playerTokens.flatMap(({ token, at }) =>
      listTokensById(scene, [token]).map((document) => [document, at] as const),
    ),
  ];
  const isThere = ([token, at]: (typeof places)[number]): boolean =>
    JSON.stringify(requireValidInput(Spot, getTokenPlacement(token))) === JSON.stringify(at);
  await displaceTokens(
    scene,
    places.filter((place) => !isThere(place)),
  );
}

export const playAgain = command({
  sender: "gm",
  args: {},
  async run(context) {
    const { scene } = context;
    checkJournalsAreReadable(scene);
    const reset = planReset(scene);
    const { battlePlan } = reset.setUp;
    await deleteCombats(reset.combats);
    await removeAddedRegions(context, reset);
    await restoreRegions(context, reset.setUp);
    await restoreTokens(scene, reset);
    await deleteOrphanedZones(scene);

    const reminders = { off: [...getSceneRecord(scene).reminders.values()], on: battlePlan.reminders };
    const journal = buildSceneJournalUpdate(context, { type: "play-again" }, reminders);
    return commitBattlePlan(context, {
      battlePlan,
      beginsPreparation: hasPreparation(battlePlan) || !!findPreparation(scene),
      journal,
    });
  },
});

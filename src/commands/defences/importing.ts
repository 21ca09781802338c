// These commands lay a defence on a scene, and take it off again.
import * as v from "valibot";
import { removeFromCombats } from "../../foundry/combats.js";
import { writeFlags } from "../../foundry/flags.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { listTokensById } from "../../foundry/tokens.js";
import { buildKeyDeletion } from "../../foundry/versions.js";
import { deleteExistingDocuments } from "../../foundry/writes.js";
import { sum } from "../../rules/arithmetic.js";
import { fitDefence } from "../../state/defences/fit-defence.js";
import { findUndoableDefence } from "../../state/defences/play.js";
import { readStoredPreparation } from "../../state/preparation/preparation.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import { listSitreps } from "../../state/sitrep/sitreps.js";
import { findWork } from "../../state/works/works.js";
import { hasPreparation, type WrittenDefence } from "../../storage/defences/defence.js";
import { buildWithdrawal, type Stamped } from "../../storage/journal.js";
import type { PreparationEntry } from "../../storage/preparation/entries.js";
import type { SceneEntry } from "../../storage/scene-entries.js";
import { Id, keyedSchema, Label } from "../../storage/values.js";
import { Direction, PlaceArgument } from "../arguments.js";
import { command } from "../command.js";
import { requireDefence } from "../library/files.js";
import { refuse, throwIfRefused } from "../refusal.js";
import { deleteOrphanedZones } from "../sitrep/deployment-zones.js";
import { type Marker, placeMarkers } from "../sitrep/markers.js";
import { findGroundFloor } from "../token-drafts.js";
import { checkWriteSucceeded, createDocumentsOrRefuse } from "../writes.js";
import { buildSceneJournalUpdate, checkJournalsAreReadable, commitBattlePlan } from "./battle-plan.js";
import { buildObjectiveMarker, buildPlacedTokenData, requireCast } from "./cast.js";
import { addToLibrary, listLibraryAdditions, removeAdditions } from "./library-additions.js";
import { whyNotLayDefence } from "./objections.js";
import { buildBattlePlan, buildRegionPieces, getPlacedTokenId } from "./pieces.js";

const DefenceArgument = v.pipe(
  v.custom<string | WrittenDefence>(() => true),
  v.transform((given) => requireDefence(given)),
);

/**
 * Lays a defence on the scene. Everything is computed before the first write, and the journals are written last, so
 * sending the command again completes one that was interrupted.
 */
export const importDefence = command({
  sender: "gm",
  args: {
    defence: DefenceArgument,
    spot: v.optional(PlaceArgument),
    turn: v.optional(Direction, 0),
    mirror: v.optional(v.boolean(), false),
    actors: v.optional(keyedSchema(v.string(), Label), {}),
  },
  async run(context, { defence, actors, ...placement }) {
    const { scene } = context;
    throwIfRefused(whyNotLayDefence(scene, defence));
    checkJournalsAreReadable(scene);

    const { elevation, level } = placement.spot ?? {};
    const floor = { ...findGroundFloor(scene), ...(elevation !== undefined && { elevation }), ...(level && { level }) };
    const cast = await requireCast(defence, actors);
    const fitted = fitDefence(scene, defence, placement);
    // The ids do not depend on the command's id, so that a second press completes what a failed one began.
    const id = computeStableId(getSceneRecord(scene).laidCount, JSON.stringify([defence, placement, actors]));
    const regions = buildRegionPieces(scene, id, fitted, floor);
    const battlePlan = buildBattlePlan(id, defence, regions, cast);
    const markers: Marker[] = [];
    for (const [index, objective] of fitted.objectives.entries())
      markers.push(await buildObjectiveMarker(scene, computeStableId(id, "objective", index), objective, cast, floor));
    const placed: { _id: string }[] = [];
    for (const [wave, { tokens }] of fitted.waves.entries()) {
      for (const [index, token] of tokens.entries())
        placed.push(await buildPlacedTokenData(scene, getPlacedTokenId(id, wave, index), token, cast, floor));
    }

    await createDocumentsOrRefuse(scene, "Region", ...regions.map(({ data }) => data));
    await placeMarkers(scene, markers);
    await createDocumentsOrRefuse(scene, "Token", ...placed);
    const reminders = battlePlan.reminders.filter(({ name }) => !getSceneRecord(scene).reminders.has(name));
    const entry: SceneEntry = {
      type: "defence",
      name: defence.name,
      regions: regions.map(({ data }) => data._id),
      tokens: [...markers.map(idOf), ...placed.map(({ _id }) => _id)],
      reminders,
      entryCount:
        sum(regions.map(({ data }) => findWork(scene, data._id)?.journal.entries.length ?? 0)) +
        Number(!!battlePlan.briefing) +
        battlePlan.waves.length,
      library: await addToLibrary(listLibraryAdditions(defence)),
    };
    const journal = buildSceneJournalUpdate(context, entry, { on: reminders, off: [] });
    return commitBattlePlan(context, { battlePlan, beginsPreparation: hasPreparation(defence), journal });
  },
});

/** Builds the update that deletes the sitrep which a defence opened, and brings back the one that it archived. */
function buildSitrepsRestoration(scene: Scene, laid: string): Record<string, unknown> {
  const updates = listSitreps(scene).flatMap(({ id, journal }): [string, unknown][] => {
    const archiving = journal.entries.filter((entry) => entry.id === laid);
    if (id === laid) return Object.entries(buildKeyDeletion(id));
    return archiving.length > 0 ? [[id, buildWithdrawal(archiving)]] : [];
  });
  return Object.fromEntries(updates);
}

/** Lists the entries of the preparation that a defence began. The records of what earlier works spent are left out. */
function listPreparationEntriesSince(scene: Scene, laid: string): Stamped<PreparationEntry>[] {
  const entries = readStoredPreparation(scene)?.journal.entries ?? [];
  const start = entries.findIndex(({ id }) => id === laid);
  return start < 0 ? [] : entries.slice(start).filter(({ type }) => type !== "kept");
}

/** Takes the defence that was laid last off the scene, and brings back the sitrep and the deadline from before. */
export const undoDefence = command({
  sender: "gm",
  args: { defence: Id },
  async run(context, { defence }) {
    const { scene } = context;
    const laid = findUndoableDefence(scene);
    if (laid?.id !== defence) refuse("defence-played");
    await removeFromCombats(listTokensById(scene, laid.tokens));
    await deleteExistingDocuments(scene, "Token", laid.tokens);
    await deleteExistingDocuments(scene, "Region", laid.regions);
    if (laid.tokens.some((id) => scene.tokens.has(id)) || laid.regions.some((id) => scene.regions.has(id)))
      refuse("vetoed");
    await deleteOrphanedZones(scene);
    await removeAdditions(laid.library);

    const sitreps = buildSitrepsRestoration(scene, laid.id);
    const preparation = listPreparationEntriesSince(scene, laid.id);
    const flags = {
      journal: buildSceneJournalUpdate(context, { type: "undo-defence" }, { on: [], off: laid.reminders }),
      ...(Object.keys(sitreps).length > 0 && { sitreps }),
      ...(preparation.length > 0 && { preparation: buildWithdrawal(preparation) }),
    };
    return checkWriteSucceeded(context, writeFlags(scene, flags));
  },
});

// These commands start a sitrep, attach it to a combat, and reset it.
import * as v from "valibot";
import { getCombatRound } from "../../foundry/combats.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { isNamePublic } from "../../foundry/tokens.js";
import { LIMITS } from "../../rules/limits.js";
import { hasZones, isAssault, isHaul, isLastStand } from "../../rules/sitrep/mechanics.js";
import { type ChosenPreset, getPreset, isFoughtOverWorks } from "../../rules/sitrep/presets.js";
import { findUsualHp } from "../../rules/sitrep/setup.js";
import { takeSnapshot } from "../../state/defences/snapshot.js";
import { computeZonePresence, hasEveryZone } from "../../state/sitrep/headcounts.js";
import { needsPresenceRecord } from "../../state/sitrep/in-play.js";
import { listUsableObjectives } from "../../state/sitrep/objectives.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { getChosenPreset } from "../../state/sitrep/sitreps.js";
import { recordSceneAtStart } from "../../state/sitrep/story.js";
import { listObjectiveZones } from "../../state/sitrep/work-objectives.js";
import { listZonesWithRole } from "../../state/sitrep/zones.js";
import { findWork } from "../../state/works/works.js";
import type { Attachment, SitrepEntry } from "../../storage/sitrep/entries.js";
import type { SitrepEntryOf } from "../../storage/sitrep/record.js";
import { Id } from "../../storage/values.js";
import { Pcs, Round } from "../arguments.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { deleteOrphanedZones } from "./deployment-zones.js";
import { buildPresenceEntry, commitToSitrep, requireSitrep, requireStartedSitrep } from "./shared.js";

const requireCombat = (id: string): Combat => game.combats.get(id) ?? refuse("no-combat");

const buildAttachment = (scene: Scene, combat: Combat, offset: number): Attachment => ({
  combat: idOf(combat),
  scene: idOf(scene),
  offset,
});

function requireObjectives(scene: Scene, chosen: ChosenPreset): SitrepEntryOf<"start">["objectives"] {
  const zones = listObjectiveZones(scene, chosen).map(({ id, region }) => {
    const work = findWork(scene, id);
    return {
      id,
      name: region.name,
      hidden: !!work?.hidden,
      ...(work && isFoughtOverWorks(chosen) && { isWork: true as const }),
    };
  });
  const markers = hasZones(chosen) ? [] : listUsableObjectives(scene);
  const objectives = [
    ...zones,
    ...markers.map((token) => ({ id: idOf(token), name: token.name, hidden: !isNamePublic(token) })),
  ];
  if (objectives.length === 0 && isAssault(chosen)) refuse("needs-enemy-work");
  if (objectives.length === 0 && !isLastStand(chosen)) refuse(hasZones(chosen) ? "needs-zone" : "needs-objective");
  if (getPreset(chosen).objectives.single && objectives.length > 1)
    refuse(hasZones(chosen) ? "needs-one-zone" : "holdout-needs-one");
  if (objectives.length > LIMITS.objectives) refuse("too-many-objectives", { limit: LIMITS.objectives });
  if (isHaul(chosen) && listZonesWithRole(scene, "extraction").length === 0) refuse("needs-extraction");
  return objectives;
}

/** Builds the fields of the "start" entry that only some presets have. */
function buildPresetStartFields(
  sitrep: Sitrep,
  chosen: ChosenPreset,
  objectives: string[],
): Pick<SitrepEntryOf<"start">, "trueZone" | "hp" | "allies"> {
  const pickRandomObjective = (): string | undefined => objectives[Math.floor(Math.random() * objectives.length)];
  const defaultHp = findUsualHp(chosen, listUsableObjectives(sitrep.scene)[0]?.width ?? 1);
  return {
    ...(getPreset(chosen).hasTrueZone && {
      trueZone: objectives.find((id) => id === sitrep.trueZone) ?? pickRandomObjective(),
    }),
    ...(defaultHp && { hp: sitrep.hp ?? defaultHp }),
    ...(hasZones(chosen) && { allies: sitrep.allies ?? true }),
  };
}

/** Starts the sitrep. If no combat is given, the sitrep attaches to the next combat that begins on the scene. */
export const startSitrep = command({
  sender: "gm",
  args: { pcs: Pcs, combat: v.optional(Id) },
  run(context, args) {
    const { scene } = context;
    const sitrep = requireSitrep(context);
    if (sitrep.run) refuse("already-started");
    const chosen = getChosenPreset(sitrep);
    const objectives = requireObjectives(scene, chosen);
    const combat = args.combat ? requireCombat(args.combat) : undefined;
    const firstRound = combat ? getCombatRound(combat) : 1;
    if (firstRound > LIMITS.round) refuse("round-limit", { limit: LIMITS.round });
    const clock = combat ? buildAttachment(scene, combat, 0) : null;
    const entry: SitrepEntry = {
      type: "start",
      ...chosen,
      ...buildPresetStartFields(sitrep, chosen, objectives.map(idOf)),
      duration: sitrep.duration,
      pcs: args.pcs,
      firstRound,
      objectives,
      clock,
      atStart: recordSceneAtStart(scene),
      waveShift: firstRound - 1,
    };
    return commitToSitrep(context, sitrep, entry, { flags: { snapshot: takeSnapshot(sitrep) } });
  },
});

/**
 * Attaches the sitrep to a combat. The sitrep's current round becomes the combat's round `from`, which may already have
 * passed while the order was being delivered.
 */
export const attachCombat = command({
  sender: "gm",
  args: { combat: Id, from: v.optional(Round), instead: v.optional(v.boolean(), false) },
  run(context, args) {
    const { sitrep, round, combat: attached } = requireStartedSitrep(context);
    if (attached && !args.instead) refuse("already-attached");
    const combat = requireCombat(args.combat);
    const clock = buildAttachment(context.scene, combat, round - (args.from ?? getCombatRound(combat)));
    return commitToSitrep(context, sitrep, { type: "attach", clock, round });
  },
});

/**
 * Sets the round of a sitrep that has lost its combat. `round` is the round that the sitrep was in, the next round
 * (which scores the one that it was in), or the previous round.
 */
export const pauseSitrep = command({
  sender: "gm",
  args: { round: Round },
  run(context, { round }) {
    const { sitrep, run, combat, round: currentRound } = requireStartedSitrep(context);
    if (combat) refuse("already-attached");
    const shouldRecordRound =
      round === currentRound + 1 && needsPresenceRecord(run, currentRound) && hasEveryZone(context.scene, run);
    const record = shouldRecordRound && buildPresenceEntry(run, currentRound, computeZonePresence(context.scene, run));
    const entry = { type: "pause", round: Math.max(run.setup.firstRound, round) } as const;
    return commitToSitrep(context, sitrep, entry, {
      precedingEntries: record ? [[computeStableId("presence", context.id), record]] : [],
    });
  },
});

export const resetSitrep = command({
  sender: "gm",
  args: {},
  async run(context) {
    const { sitrep, run } = requireStartedSitrep(context);
    await deleteOrphanedZones(context.scene);
    await commitToSitrep(context, sitrep, { type: "reset", waveShift: 1 - run.setup.firstRound });
  },
});

// These commands prepare a sitrep, start it, and attach it to a combat.
import * as v from "valibot";
import { combatRound } from "../../foundry/combats.js";
import { writeFlags } from "../../foundry/flags.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { isNamePublic } from "../../foundry/tokens.js";
import { LIMITS } from "../../rules/limits.js";
import { hasZones, isHaul } from "../../rules/sitrep/mechanics.js";
import { type ChosenPreset, presetOf } from "../../rules/sitrep/presets.js";
import { usualHp } from "../../rules/sitrep/setup.js";
import { library } from "../../state/library/library.js";
import { hasEveryZone, whoStandsWhere } from "../../state/sitrep/headcounts.js";
import { inPlayOn, needsRecord } from "../../state/sitrep/in-play.js";
import { usableObjectives } from "../../state/sitrep/objectives.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import {
  chosenPreset,
  currentSitrep,
  FIRST_BRIEFING,
  sitrepAddition,
  sitrepsOf,
  storedSitrepIds,
} from "../../state/sitrep/sitreps.js";
import { zonesFor } from "../../state/sitrep/zones.js";
import { addition, emptyJournal } from "../../storage/journal.js";
import { entryNamed } from "../../storage/library/library.js";
import { type Attachment, Briefing, type SitrepEntry } from "../../storage/sitrep/entries.js";
import type { SitrepEntryOf } from "../../storage/sitrep/record.js";
import { Id } from "../../storage/values.js";
import { GivenBriefing, Pcs, Round } from "../arguments.js";
import { command, needWritten } from "../command.js";
import { refuse } from "../refusal.js";
import { clearStrayZones } from "./markers.js";
import { commitToSitrep, needSitrep, needStarted, presenceEntry } from "./shared.js";

/** Looks up the library preset that a briefing names, if any, and adds the mode that the preset was copied from. */
function needBriefing(briefing: Partial<Briefing>): Partial<Briefing> {
  if (!briefing.preset) return briefing;
  const { name, mode } =
    entryNamed(library().presets, briefing.preset) ?? refuse("no-entry", { name: briefing.preset });
  return { ...briefing, preset: name, mode };
}

/** Archives the scene's sitrep, if it has one, and opens the next. */
export const newSitrep = command({
  sender: "gm",
  args: { briefing: v.optional(GivenBriefing, {}) },
  run(context, args) {
    const { id, scene } = context;
    if (!storedSitrepIds(scene)) refuse("unreadable");
    const previous = currentSitrep(scene);
    const number = (sitrepsOf(scene).at(-1)?.number ?? 0) + 1;
    const opened = addition(emptyJournal<SitrepEntry>(), id, {
      type: "open",
      number,
      briefing: { ...FIRST_BRIEFING, ...needBriefing(args.briefing) },
    });
    const archived = previous && sitrepAddition(previous, id, { type: "archive", round: inPlayOn(scene)?.round ?? 1 });
    return needWritten(context, writeFlags(scene, { sitreps: { ...archived, [id]: opened } }));
  },
});

export const briefSitrep = command({
  sender: "gm",
  args: { changes: GivenBriefing },
  run(context, { changes }) {
    const sitrep = currentSitrep(context.scene);
    if (!sitrep) return newSitrep.run(context, { briefing: changes });
    const { mode, duration, preset, trueZone, hp, allies } = changes;
    const changesRules = [mode, duration, preset, trueZone, hp, allies].some((change) => change !== undefined);
    if (sitrep.run && changesRules) refuse("already-started");
    return commitToSitrep(context, sitrep, { type: "brief", changes: needBriefing(changes) });
  },
});

const needCombat = (id: string): Combat => game.combats.get(id) ?? refuse("no-combat");

const attachmentFor = (scene: Scene, combat: Combat, offset: number): Attachment => ({
  combat: idOf(combat),
  scene: idOf(scene),
  offset,
});

function needObjectives(scene: Scene, chosen: ChosenPreset): SitrepEntryOf<"start">["objectives"] {
  const objectives = hasZones(chosen)
    ? zonesFor(scene, "control").map(({ id, region }) => ({ id, name: region.name, hidden: false }))
    : usableObjectives(scene).map((token) => ({ id: idOf(token), name: token.name, hidden: !isNamePublic(token) }));
  if (objectives.length === 0) refuse(hasZones(chosen) ? "needs-zone" : "needs-objective");
  if (presetOf(chosen).objectives.single && objectives.length > 1)
    refuse(hasZones(chosen) ? "needs-one-zone" : "holdout-needs-one");
  if (objectives.length > LIMITS.objectives) refuse("too-many-objectives", { limit: LIMITS.objectives });
  if (isHaul(chosen) && zonesFor(scene, "extraction").length === 0) refuse("needs-extraction");
  return objectives;
}

/** Builds the fields of the "start" entry that only some presets have. */
function particularsOf(
  sitrep: Sitrep,
  chosen: ChosenPreset,
  objectives: string[],
): Pick<SitrepEntryOf<"start">, "trueZone" | "hp" | "allies"> {
  const pickRandomObjective = (): string | undefined => objectives[Math.floor(Math.random() * objectives.length)];
  const defaultHp = usualHp(chosen, usableObjectives(sitrep.scene)[0]?.width ?? 1);
  return {
    ...(presetOf(chosen).hasTrueZone && {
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
    const sitrep = needSitrep(context);
    if (sitrep.run) refuse("already-started");
    const chosen = chosenPreset(sitrep);
    const objectives = needObjectives(scene, chosen);
    const combat = args.combat ? needCombat(args.combat) : undefined;
    const firstRound = combat ? combatRound(combat) : 1;
    if (firstRound > LIMITS.round) refuse("round-limit", { limit: LIMITS.round });
    const clock = combat ? attachmentFor(scene, combat, 0) : null;
    return commitToSitrep(context, sitrep, {
      type: "start",
      ...chosen,
      ...particularsOf(sitrep, chosen, objectives.map(idOf)),
      duration: sitrep.duration,
      pcs: args.pcs,
      firstRound,
      objectives,
      clock,
    });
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
    const { sitrep, round, combat: attached } = needStarted(context);
    if (attached && !args.instead) refuse("already-attached");
    const combat = needCombat(args.combat);
    const clock = attachmentFor(context.scene, combat, round - (args.from ?? combatRound(combat)));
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
    const { sitrep, run, combat, round: currentRound } = needStarted(context);
    if (combat) refuse("already-attached");
    const shouldRecordRound =
      round === currentRound + 1 && needsRecord(run, currentRound) && hasEveryZone(context.scene, run);
    const record = shouldRecordRound && presenceEntry(run, currentRound, whoStandsWhere(context.scene, run));
    const entry = { type: "pause", round: Math.max(run.setup.firstRound, round) } as const;
    return commitToSitrep(context, sitrep, entry, record ? [[stableId("presence", context.id), record]] : []);
  },
});

export const resetSitrep = command({
  sender: "gm",
  args: {},
  async run(context) {
    await commitToSitrep(context, needStarted(context).sitrep, { type: "reset" });
    await clearStrayZones(context.scene);
  },
});

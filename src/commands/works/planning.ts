import * as v from "valibot";
import { flagged, writeFlags } from "../../foundry/flags.js";
import { playersOwn, Spot } from "../../foundry/versions.js";
import { createMissing } from "../../foundry/writes.js";
import { checkUpgrade, needPlan } from "../../rules/checked/plan.js";
import { LIMITS } from "../../rules/limits.js";
import { SIDES } from "../../rules/sitrep/events.js";
import { blueprintOf, haveSameBlueprint, type Plan } from "../../rules/works/plan.js";
import { layOut } from "../../state/works/footprint.js";
import { isBuildable, readRegion, worksOf } from "../../state/works/works.js";
import { addition, emptyJournal } from "../../storage/journal.js";
import { Id, wholeBetween } from "../../storage/values.js";
import { Switches, WORK_JOURNAL, type WorkEntry } from "../../storage/works/entries.js";
import { openJob } from "../../storage/works/record.js";
import { GivenPlan, Name } from "../arguments.js";
import { command, commit, needGm, needKnownWork, needRoom, withReceipt } from "../command.js";
import { refuse } from "../refusal.js";

function needSpace(scene: Scene): void {
  if (worksOf(scene).length >= LIMITS.worksPerScene) refuse("too-many-works", { limit: LIMITS.worksPerScene });
}

const OPENING = {
  plan: GivenPlan,
  name: Name,
  side: v.optional(v.picklist(SIDES), "pc"),
  hidden: v.optional(v.boolean(), false),
  finished: v.optional(v.boolean(), false),
};

function openingEntry(opening: v.InferOutput<v.ObjectSchema<typeof OPENING, undefined>>): WorkEntry {
  return { type: "open", ...opening, repeatable: blueprintOf(opening.plan).repeatable };
}

export const placeWork = command(
  "gm",
  { ...OPENING, spot: Spot, direction: v.optional(wholeBetween(0, 359), 0) },
  (context, { spot, direction, ...entry }) => {
    const { id, scene } = context;
    needSpace(scene);
    const { data, laid } = layOut(scene, entry.plan, spot, direction);
    const work = addition(emptyJournal(WORK_JOURNAL), id, openingEntry(entry));
    const region = { _id: id, name: entry.name, ...data, ...flagged({ work, laid }) };
    return withReceipt(context, () => createMissing(scene, "Region", [region]));
  },
);

export const applyWork = command("gm", { ...OPENING, region: Id }, ({ id, scene }, { region: regionId, ...entry }) => {
  needSpace(scene);
  const region = scene.regions.get(regionId) ?? refuse("no-region");
  const reading = readRegion(scene, region);
  if (typeof reading === "string") refuse("unreadable");
  const taken = worksOf(scene).some(({ regions }) => regions.includes(region));
  if (taken || !isBuildable(region)) refuse("region-taken");
  if (playersOwn(region)) refuse("players-region");
  if (region.polygons.length === 0) refuse("empty-region");
  needRoom(reading.journal);
  return writeFlags(region, { work: addition(reading.journal, id, openingEntry(entry)), places: [] });
});

const GivenSwitches = v.partial(v.object({ ...Switches.entries, name: Name }));

export const editWork = command("anyone", { work: Id, switches: GivenSwitches }, (context, args) => {
  const work = needKnownWork(context, args.work);
  if (Object.keys(args.switches).some((key) => key !== "tools")) needGm(context);
  return commit(context, work, { type: "edit", switches: args.switches });
});

const haveSameBuilding = ({ building: one }: Plan, { building: other }: Plan): boolean =>
  one?.cover === other?.cover && one?.capacity === other?.capacity && !one?.attic === !other?.attic;

/** Changes a site's plan, or begins an upgrade of what stands. */
export const replan = command("anyone", { work: Id, plan: GivenPlan }, (context, args) => {
  const work = needKnownWork(context, args.work);
  if (!haveSameBlueprint(args.plan, work.plan)) refuse("other-blueprint");
  // The work keeps its own copy of the blueprint, whatever prices the sender's has.
  const plan = needPlan({ ...args.plan, blueprint: work.plan.blueprint });
  if (!haveSameBuilding(plan, work.plan)) needGm(context);
  if (work.built) checkUpgrade(work.built, plan);
  return commit(context, work, { type: "plan", plan });
});

export const abandonUpgrade = command("anyone", { work: Id }, (context, args) => {
  const work = needKnownWork(context, args.work);
  const job = openJob(work);
  if (!job?.from) refuse("no-site");
  return commit(context, work, { type: "abandon", job: work.jobs.indexOf(job) });
});

export const repairWork = command("gm", { work: Id }, (context, { work }) =>
  commit(context, needKnownWork(context, work), { type: "repair" }),
);

export const demolishWork = command("gm", { work: Id }, (context, { work }) =>
  withReceipt(context, () => commit(context, needKnownWork(context, work), { type: "demolish" })),
);

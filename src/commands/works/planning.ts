import * as v from "valibot";
import { addition } from "../../storage/journal.js";
import { costOf } from "../../storage/works/progress.js";
import { Id, PlanSchema, whole } from "../../storage/values.js";
import { Opening, Switches } from "../../storage/works/entries.js";
import { openJob } from "../../storage/works/fold.js";
import { LIMITS } from "../../rules/index.js";
import { createMissing, flagged, writeFlags } from "../../foundry/flags.js";
import { layOut } from "../../state/works/footprint.js";
import { playersOwn, Spot } from "../../foundry/versions.js";
import { isBuildable, readRegion, worksOf } from "../../state/works/works.js";
import { command, commit, knownWork, needGm, needRoom, withReceipt } from "../command.js";
import { refuse } from "../refusal.js";

function needSpace(scene: Scene): void {
  if (worksOf(scene).length >= LIMITS.worksPerScene) refuse("too-many-works", { limit: LIMITS.worksPerScene });
}

const opening = {
  ...Opening.entries,
  side: v.optional(Opening.entries.side, "pc"),
  hidden: v.optional(v.boolean(), false),
  finished: v.optional(v.boolean(), false),
};

export const placeWork = command(
  "gm",
  { ...opening, spot: Spot, direction: v.optional(whole(0, 359), 0) },
  (context, { spot, direction, ...entry }) => {
    const { id, scene } = context;
    needSpace(scene);
    const { data, laid } = layOut(scene, entry.plan, spot, direction);
    const work = addition(0, id, { type: "open", ...entry });
    const region = { _id: id, name: entry.name, ...data, ...flagged({ work, laid }) };
    return withReceipt(context, () => createMissing(scene, "Region", [region]));
  },
);

export const applyWork = command("gm", { ...opening, region: Id }, ({ id, scene }, { region: regionId, ...entry }) => {
  needSpace(scene);
  const region = scene.regions.get(regionId) ?? refuse("no-region");
  const reading = readRegion(scene, region);
  if (typeof reading === "string") refuse("unreadable");
  const taken = worksOf(scene).some(({ regions }) => regions.includes(region));
  if (taken || !isBuildable(region)) refuse("region-taken");
  if (playersOwn(region)) refuse("players-region");
  if (region.polygons.length === 0) refuse("empty-region");
  needRoom(reading.journal);
  return writeFlags(region, { work: addition(reading.journal.seq, id, { type: "open", ...entry }), places: [] });
});

export const editWork = command("anyone", { work: Id, switches: v.partial(Switches) }, (context, args) => {
  const work = knownWork(context, args.work);
  if (Object.keys(args.switches).some((key) => key !== "tools")) needGm(context);
  return commit(context, work, { type: "edit", switches: args.switches });
});

/** Changes a site's plan, or begins an upgrade of what stands. */
export const replan = command("anyone", { work: Id, plan: PlanSchema }, (context, { work: id, plan }) => {
  const work = knownWork(context, id);
  if (plan.blueprint !== work.plan.blueprint) refuse("other-blueprint");
  const [was, is] = [work.plan.building, plan.building];
  if (was?.cover !== is?.cover || was?.capacity !== is?.capacity || !was?.attic !== !is?.attic) needGm(context);
  // Throws if it takes away from what stands.
  costOf({ from: work.built, plan });
  return commit(context, work, { type: "plan", plan });
});

export const abandonUpgrade = command("anyone", { work: Id }, (context, args) => {
  const work = knownWork(context, args.work);
  const job = openJob(work);
  if (!job?.from) refuse("no-site");
  return commit(context, work, { type: "abandon", job: work.jobs.indexOf(job) });
});

export const repairWork = command("gm", { work: Id }, (context, { work }) =>
  commit(context, knownWork(context, work), { type: "repair" }),
);

export const demolishWork = command("gm", { work: Id }, (context, { work }) =>
  withReceipt(context, () => commit(context, knownWork(context, work), { type: "demolish" })),
);

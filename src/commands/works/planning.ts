import * as v from "valibot";
import { writeFlags } from "../../foundry/flags.js";
import { outlineOf } from "../../foundry/regions.js";
import { playersOwn, Spot } from "../../foundry/versions.js";
import { checkUpgrade, needPlan } from "../../rules/checked/plan.js";
import { SIDES } from "../../rules/sitrep/sides.js";
import { haveSameBlueprint, lessensBuilding, type Plan, standingFor } from "../../rules/works/plan.js";
import { keepSpending } from "../../state/preparation/spending.js";
import { viewerOf } from "../../state/seen/viewer.js";
import { unclockedShifts } from "../../state/works/shifts.js";
import { isBuildable, readRegion, worksOf } from "../../state/works/works.js";
import { addition } from "../../storage/journal.js";
import { Id } from "../../storage/values.js";
import { Switches } from "../../storage/works/entries.js";
import { openJob } from "../../storage/works/record.js";
import { Direction, GivenPlan, GivenSteps, Name, Overrule } from "../arguments.js";
import { command, commit, needGm, needKnownWork, needWritten, withReceipt } from "../command.js";
import { checkObjection, whyNotReplan } from "../preparation/objections.js";
import { refuse } from "../refusal.js";
import { checkRoomForWorks, layWorks, openingEntry } from "./laying.js";

const OPENING = {
  plan: GivenPlan,
  name: Name,
  side: v.optional(v.picklist(SIDES), "pc"),
  hidden: v.optional(v.boolean(), false),
  finished: v.optional(v.boolean(), false),
};

export const placeWork = command({
  sender: "gm",
  args: { ...OPENING, spot: Spot, direction: v.optional(Direction, 0), steps: GivenSteps },
  run: (context, site) => withReceipt(context, () => layWorks(context.scene, [{ ...site, id: context.id }])),
});

/**
 * Turns an existing Region into a work. A work has the id of its Region, so that is the id which this command returns.
 */
export const applyWork = command({
  sender: "gm",
  args: { ...OPENING, region: Id },
  makes: { from: "region", id: (region) => region },
  run(context, { region: regionId, ...entry }) {
    const { id, scene } = context;
    checkRoomForWorks(scene, 1);
    const region = scene.regions.get(regionId) ?? refuse("no-region");
    const reading = readRegion(scene, region);
    if (typeof reading === "string") refuse("unreadable");
    const isTaken = worksOf(scene).some(({ regions }) => regions.includes(region));
    if (isTaken || !isBuildable(region)) refuse("region-taken");
    if (playersOwn(region)) refuse("players-region");
    if (region.polygons.length === 0) refuse("empty-region");
    return needWritten(
      context,
      writeFlags(region, {
        work: addition(reading.journal, id, openingEntry(scene, { ...entry, id }, outlineOf(region))),
        places: [],
      }),
    );
  },
});

const GivenSwitches = v.partial(v.object({ ...Switches.entries, name: Name }));

export const editWork = command({
  sender: "anyone",
  args: { work: Id, switches: GivenSwitches },
  run(context, args) {
    const work = needKnownWork(context, args.work);
    if (Object.keys(args.switches).some((key) => key !== "tools")) needGm(context);
    return commit(context, work, { type: "edit", switches: args.switches });
  },
});

const haveSameBuilding = ({ building: first }: Plan, { building: second }: Plan): boolean =>
  first?.cover === second?.cover && first?.capacity === second?.capacity && !first?.attic === !second?.attic;

/**
 * Changes a site's plan, or begins an upgrade of a finished work. Lowering a building's cover or capacity counts as a
 * correction, and takes effect at once.
 */
export const replan = command({
  sender: "anyone",
  args: { work: Id, plan: GivenPlan, overrule: Overrule },
  overrulable: true,
  run(context, args) {
    const work = needKnownWork(context, args.work);
    if (!haveSameBlueprint(args.plan, work.plan)) refuse("other-blueprint");
    // The work keeps its length and its own copy of the blueprint, whatever the sender's plan has.
    const { blueprint, length } = work.plan;
    if (args.plan.length !== undefined && args.plan.length !== length) refuse("other-length");
    const plan = needPlan({ ...args.plan, blueprint, ...(length && { length }) });
    if (!haveSameBuilding(plan, work.plan)) needGm(context);
    const corrects = !!work.built && lessensBuilding(work.built, plan);
    if (work.built) checkUpgrade(needPlan(standingFor(work.built, plan)), plan);
    checkObjection(context, args.overrule, whyNotReplan(work, plan, viewerOf(context.user)));
    return commit(context, work, { type: "plan", plan, ...(corrects && { corrects }) });
  },
});

export const abandonUpgrade = command({
  sender: "anyone",
  args: { work: Id },
  run(context, args) {
    const work = needKnownWork(context, args.work);
    const job = openJob(work);
    if (!job?.from) refuse("no-site");
    return commit(context, work, { type: "abandon", job: work.jobs.indexOf(job) });
  },
});

export const repairWork = command({
  sender: "gm",
  args: { work: Id },
  run: (context, { work }) => commit(context, needKnownWork(context, work), { type: "repair" }),
});

export const demolishWork = command({
  sender: "gm",
  args: { work: Id },
  async run(context, args) {
    const work = needKnownWork(context, args.work);
    const worked = unclockedShifts(context.scene).worked.filter(({ id }) => id.startsWith(work.id));
    await keepSpending(context.scene, work, work.journal.seq);
    await withReceipt(context, () => commit(context, needKnownWork(context, args.work), { type: "demolish" }), worked);
  },
});

import * as v from "valibot";
import { writeFlags } from "../../foundry/flags.js";
import { computeStableId } from "../../foundry/ids.js";
import { getRegionOutline } from "../../foundry/regions.js";
import { Spot } from "../../foundry/versions.js";
import { isRecord } from "../../rules/checked/input.js";
import { checkUpgrade, requirePlan } from "../../rules/checked/plan.js";
import { SIDES } from "../../rules/sitrep/sides.js";
import {
  correctBuiltPlan,
  haveSameBlueprint,
  lessensBuilding,
  type Plan,
  removeBudget,
} from "../../rules/works/plan.js";
import { storeSpending } from "../../state/preparation/spending.js";
import { addSceneEntry } from "../../state/scene-journal.js";
import { toViewer } from "../../state/seen/viewer.js";
import { canMakeWalls } from "../../state/siege/outlines.js";
import { computeUnclockedShifts } from "../../state/works/shifts.js";
import type { Work } from "../../state/works/work.js";
import { isBuildable, listWorks, readRegion } from "../../state/works/works.js";
import { buildEntryUpdate } from "../../storage/journal.js";
import { SceneEntry } from "../../storage/scene-entries.js";
import { Id } from "../../storage/values.js";
import { WorkSwitches } from "../../storage/works/entries.js";
import { findOpenJob } from "../../storage/works/record.js";
import {
  Direction,
  Name,
  Overrule,
  PlanArgument,
  requireChangedPlan,
  StepsArgument,
  UncheckedPlan,
} from "../arguments.js";
import { checkSenderIsGm, command } from "../command.js";
import { checkRegionIsUsable, requireKnownWork } from "../lookups.js";
import { checkObjection, whyNotReplan } from "../preparation/objections.js";
import { refuse, requireValidInput, throwIfRefused } from "../refusal.js";
import { whyNoRoomForWorks } from "../scene-limits.js";
import { buildByPlayerField, checkWriteSucceeded, commitToWork, writeWithReceipt } from "../writes.js";
import { buildOpeningEntry, createWorkRegions } from "./new-works.js";

const NEW_WORK_ARGS = {
  plan: PlanArgument,
  name: Name,
  side: v.optional(v.picklist(SIDES), "pc"),
  hidden: v.optional(v.boolean(), false),
  finished: v.optional(v.boolean(), false),
  repeats: v.optional(v.boolean()),
};

export const placeWork = command({
  sender: "gm",
  args: { ...NEW_WORK_ARGS, spot: Spot, direction: v.optional(Direction, 0), steps: StepsArgument },
  run: (context, site) =>
    writeWithReceipt(context, () => createWorkRegions(context.scene, [{ ...site, id: context.id }])),
});

/**
 * Turns an existing Region into a work. A work has the id of its Region, so that is the id which this command returns.
 */
export const applyWork = command({
  sender: "gm",
  args: { ...NEW_WORK_ARGS, region: Id },
  makes: { from: "region", id: (region) => region },
  run(context, { region: regionId, ...entry }) {
    const { id, scene } = context;
    throwIfRefused(whyNoRoomForWorks(scene, 1));
    const region = scene.regions.get(regionId) ?? refuse("no-region");
    const reading = readRegion(scene, region);
    if (typeof reading === "string") refuse("unreadable");
    const isTaken = listWorks(scene).some(({ regions }) => regions.includes(region));
    if (isTaken || !isBuildable(region)) refuse("region-taken");
    checkRegionIsUsable(region);
    return checkWriteSucceeded(
      context,
      writeFlags(region, {
        work: buildEntryUpdate(
          reading.journal,
          id,
          buildOpeningEntry(scene, { ...entry, id }, getRegionOutline(region)),
        ),
        places: [],
      }),
    );
  },
});

const SwitchesArgument = v.partial(v.object({ ...WorkSwitches.entries, name: Name }));

export const editWork = command({
  sender: "anyone",
  args: { work: Id, switches: SwitchesArgument },
  run(context, args) {
    const work = requireKnownWork(context, args.work);
    if (Object.keys(args.switches).some((key) => key !== "tools")) checkSenderIsGm(context);
    if (args.switches.walls && !canMakeWalls(work)) refuse("no-walls");
    return commitToWork(context, work, { type: "edit", switches: args.switches });
  },
});

const haveSameBuilding = ({ building: first }: Plan, { building: second }: Plan): boolean =>
  first?.cover === second?.cover && first?.capacity === second?.capacity && !first?.attic === !second?.attic;

/** A plan that was copied from the built one has its budget too. Such a plan is meant to complete the work. */
function dropBuiltBudget({ built }: Work, plan: Plan): Plan {
  const input: unknown = plan;
  return isRecord(input) && input.budget === built?.budget ? removeBudget(plan) : plan;
}

/**
 * Changes a site's plan, or begins an upgrade of a finished work. Lowering a building's cover or capacity counts as a
 * correction, and takes effect at once.
 */
export const replan = command({
  sender: "anyone",
  args: { work: Id, plan: UncheckedPlan, overrule: Overrule },
  overrulable: true,
  run(context, args) {
    const work = requireKnownWork(context, args.work);
    const given = requireChangedPlan(dropBuiltBudget(work, args.plan), work.plan);
    if (!haveSameBlueprint(given, work.plan)) refuse("other-blueprint");
    // The work keeps its length and its own copy of the blueprint, whatever the sender's plan has.
    const { blueprint, length } = work.plan;
    if (given.length !== undefined && given.length !== length) refuse("other-length");
    const plan = requirePlan({ ...given, blueprint, ...(length && { length }) });
    const cutsDown = plan.budget !== undefined && plan.budget !== work.plan.budget;
    if (cutsDown || !haveSameBuilding(plan, work.plan)) checkSenderIsGm(context);
    const corrects = !!work.built && lessensBuilding(work.built, plan);
    if (work.built) checkUpgrade(requirePlan(correctBuiltPlan(work.built, plan)), plan);
    checkObjection(context, args.overrule, whyNotReplan(work, plan, toViewer(context.user)));
    return commitToWork(context, work, {
      type: "plan",
      plan,
      ...(corrects && { corrects }),
      ...buildByPlayerField(context),
    });
  },
});

export const abandonUpgrade = command({
  sender: "anyone",
  args: { work: Id },
  run(context, args) {
    const work = requireKnownWork(context, args.work);
    const job = findOpenJob(work);
    if (!job?.from) refuse("no-site");
    return commitToWork(context, work, { type: "abandon", job: work.jobs.indexOf(job) });
  },
});

export const repairWork = command({
  sender: "gm",
  args: { work: Id },
  run: (context, { work }) => commitToWork(context, requireKnownWork(context, work), { type: "repair" }),
});

export const demolishWork = command({
  sender: "gm",
  args: { work: Id },
  async run(context, args) {
    const work = requireKnownWork(context, args.work);
    const worked = computeUnclockedShifts(context.scene).worked.filter(({ id }) => id.startsWith(work.id));
    await storeSpending(context.scene, work, work.journal.seq);
    // The hours are copied first, because the work's own journal is deleted with its Region.
    if (worked.length > 0)
      await addSceneEntry(
        context.scene,
        computeStableId("worked", work.id, work.journal.seq),
        requireValidInput(SceneEntry, { type: "receipt", worked }),
      );
    await writeWithReceipt(context, () =>
      commitToWork(context, requireKnownWork(context, args.work), { type: "demolish" }),
    );
  },
});

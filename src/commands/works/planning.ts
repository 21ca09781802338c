import * as v from "valibot";
import { flagged, writeFlags } from "../../foundry/flags.js";
import { playersOwn, Spot } from "../../foundry/versions.js";
import { checkUpgrade, needPlan } from "../../rules/checked/plan.js";
import { LIMITS } from "../../rules/limits.js";
import { SIDES } from "../../rules/sitrep/events.js";
import { blueprintOf, haveSameBlueprint, lessensBuilding, standingFor, type Plan } from "../../rules/works/plan.js";
import { keepSpending } from "../../state/preparation/spending.js";
import { viewerOf } from "../../state/seen/viewer.js";
import { layOut } from "../../state/works/footprint.js";
import { unclockedShifts } from "../../state/works/shifts.js";
import { isBuildable, readRegion, worksOf } from "../../state/works/works.js";
import { addition, emptyJournal } from "../../storage/journal.js";
import { Id } from "../../storage/values.js";
import { Switches, WORK_JOURNAL, type WorkEntry } from "../../storage/works/entries.js";
import { openJob } from "../../storage/works/record.js";
import { Direction, GivenPlan, Name, Overrule } from "../arguments.js";
import { command, commit, needCreated, needGm, needKnownWork, needWritten, withReceipt } from "../command.js";
import { checkObjection, whyNotReplan } from "../preparation/objections.js";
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

type Opening = v.InferOutput<v.ObjectSchema<typeof OPENING, undefined>>;

function openingEntry(opening: Opening): WorkEntry {
  return { type: "open", ...opening, repeatable: blueprintOf(opening.plan).repeatable };
}

/** Makes a Region of Dig In's own, with new works on it. */
export function layWork(scene: Scene, id: string, opening: Opening, spot: Spot, direction: number): Promise<void> {
  needSpace(scene);
  const { data, laid } = layOut(scene, opening.plan, spot, direction);
  const work = addition(emptyJournal(WORK_JOURNAL), id, openingEntry(opening));
  const region = { _id: id, name: opening.name, color: "#8a6a3b", ...data, ...flagged({ work, laid }) };
  return needCreated(scene, "Region", region);
}

export const placeWork = command(
  "gm",
  { ...OPENING, spot: Spot, direction: v.optional(Direction, 0) },
  (context, { spot, direction, ...opening }) =>
    withReceipt(context, () => layWork(context.scene, context.id, opening, spot, direction)),
);

const applying = command("gm", { ...OPENING, region: Id }, (context, { region: regionId, ...entry }) => {
  const { id, scene } = context;
  needSpace(scene);
  const region = scene.regions.get(regionId) ?? refuse("no-region");
  const reading = readRegion(scene, region);
  if (typeof reading === "string") refuse("unreadable");
  const taken = worksOf(scene).some(({ regions }) => regions.includes(region));
  if (taken || !isBuildable(region)) refuse("region-taken");
  if (playersOwn(region)) refuse("players-region");
  if (region.polygons.length === 0) refuse("empty-region");
  return needWritten(
    context,
    writeFlags(region, { work: addition(reading.journal, id, openingEntry(entry)), places: [] }),
  );
});

/** Works have their Region's id. */
export const applyWork: typeof applying = {
  ...applying,
  makes: (input) => (v.is(v.object({ region: Id }), input) ? input.region : undefined),
};

const GivenSwitches = v.partial(v.object({ ...Switches.entries, name: Name }));

export const editWork = command("anyone", { work: Id, switches: GivenSwitches }, (context, args) => {
  const work = needKnownWork(context, args.work);
  if (Object.keys(args.switches).some((key) => key !== "tools")) needGm(context);
  return commit(context, work, { type: "edit", switches: args.switches });
});

const haveSameBuilding = ({ building: one }: Plan, { building: other }: Plan): boolean =>
  one?.cover === other?.cover && one?.capacity === other?.capacity && !one?.attic === !other?.attic;

/** Changes a site's plan, or begins an upgrade of what stands. Less cover or room for a building is a correction, and holds at once. */
export const replan = command("anyone", { work: Id, plan: GivenPlan, overrule: Overrule }, (context, args) => {
  const work = needKnownWork(context, args.work);
  if (!haveSameBlueprint(args.plan, work.plan)) refuse("other-blueprint");
  // The work keeps its own copy of the blueprint, whatever prices the sender's has.
  const plan = needPlan({ ...args.plan, blueprint: work.plan.blueprint });
  if (!haveSameBuilding(plan, work.plan)) needGm(context);
  const corrects = !!work.built && lessensBuilding(work.built, plan);
  if (work.built) checkUpgrade(needPlan(standingFor(work.built, plan)), plan);
  checkObjection(context, args.overrule, whyNotReplan(work, plan, viewerOf(context.user)));
  return commit(context, work, { type: "plan", plan, ...(corrects && { corrects }) });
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

export const demolishWork = command("gm", { work: Id }, async (context, args) => {
  const work = needKnownWork(context, args.work);
  const worked = unclockedShifts(context.scene).worked.filter(({ id }) => id.startsWith(work.id));
  await keepSpending(context.scene, work, work.journal.seq);
  await withReceipt(context, () => commit(context, needKnownWork(context, args.work), { type: "demolish" }), worked);
});

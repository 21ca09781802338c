import * as v from "valibot";
import { addition } from "../../storage/journal.js";
import { Briefing, GmEvent, SitrepEntry, type Clock } from "../../storage/sitrep/entries.js";
import { Id, Pcs, Round } from "../../storage/values.js";
import { LIMITS, sitrepState } from "../../rules/index.js";
import { idOf, writeFlags } from "../../foundry/flags.js";
import {
  addToSitrep,
  combatRound,
  currentSitrep,
  FIRST_BRIEFING,
  hasLaterEvents,
  isGone,
  sitrepAddition,
} from "../../state/sitrep/sitreps.js";
import { sitrepsOf, standingOn, storedSitreps, type Sitrep, type Standing } from "../../state/sitrep/sitreps.js";
import { isObjective } from "../../foundry/tokens.js";
import { command, needRoom, type Context } from "../command.js";
import { needSound, refuse } from "../refusal.js";

const prepared = ({ scene }: Context): Sitrep => currentSitrep(scene) ?? refuse("no-sitrep");

const started = ({ scene }: Context): Standing => standingOn(scene) ?? refuse("no-sitrep");

export function running(context: Context): Standing {
  const standing = started(context);
  return standing.state.outcome ? refuse("sitrep-over") : standing;
}

export function commitToSitrep({ id }: Context, sitrep: Sitrep, entry: SitrepEntry): Promise<void> {
  needRoom(sitrep.journal);
  return addToSitrep(sitrep, id, needSound(SitrepEntry, entry));
}

export const Later = v.optional(v.picklist(["keep", "drop"]));

/** While a rewind hides later events, only the GM may record one, and must say what becomes of those. */
export function timing(
  { user }: Context,
  standing: Standing,
  later: v.InferOutput<typeof Later>,
): { round: number; drops: string[] } {
  const { round, run } = standing;
  if (hasLaterEvents(standing) && !(user.isGM && later)) refuse(user.isGM ? "later-events" : "rewound");
  return { round, drops: later === "drop" ? run.events.filter((event) => event.round > round).map(idOf) : [] };
}

/** Archives the scene's sitrep, if it has one, and opens the next. */
export const newSitrep = command("gm", { briefing: v.optional(v.partial(Briefing), {}) }, ({ id, scene }, args) => {
  if (!storedSitreps(scene)) refuse("unreadable");
  const previous = currentSitrep(scene);
  const number = (sitrepsOf(scene).at(-1)?.number ?? 0) + 1;
  const opened = addition(0, id, { type: "open", number, briefing: { ...FIRST_BRIEFING, ...args.briefing } });
  return writeFlags(scene, {
    sitreps: {
      ...(previous && sitrepAddition(previous, id, { type: "archive", round: standingOn(scene)?.round ?? 1 })),
      [id]: opened,
    },
  });
});

export const briefSitrep = command("gm", { changes: v.partial(Briefing) }, (context, { changes }) => {
  const sitrep = currentSitrep(context.scene);
  if (!sitrep) return newSitrep.run(context, { briefing: changes });
  if (sitrep.run && (changes.mode ?? changes.duration)) refuse("already-started");
  return commitToSitrep(context, sitrep, { type: "brief", changes });
});

const combatOf = (id: string): Combat => game.combats.get(id) ?? refuse("no-combat");

const clockFor = (scene: Scene, combat: Combat, offset: number): Clock => ({
  combat: idOf(combat),
  scene: idOf(scene),
  offset,
});

/** Without a combat, it takes the next one to begin on the scene. */
export const startSitrep = command("gm", { pcs: Pcs, combat: v.optional(Id) }, (context, args) => {
  const { scene } = context;
  const sitrep = prepared(context);
  if (sitrep.run) refuse("already-started");
  const objectives = scene.tokens
    .filter(isObjective)
    .map((token) => ({ id: idOf(token), name: token.name, hidden: token.hidden }));
  if (objectives.length === 0) refuse("needs-objective");
  if (sitrep.mode === "holdout" && objectives.length > 1) refuse("holdout-needs-one");
  if (objectives.length > LIMITS.objectives) refuse("too-many-objectives", { limit: LIMITS.objectives });
  const combat = args.combat ? combatOf(args.combat) : undefined;
  const firstRound = combat ? combatRound(combat) : 1;
  if (firstRound > LIMITS.round) refuse("round-limit", { limit: LIMITS.round });
  const clock = combat ? clockFor(scene, combat, 0) : null;
  const { mode, duration } = sitrep;
  return commitToSitrep(context, sitrep, {
    type: "start",
    mode,
    duration,
    pcs: args.pcs,
    firstRound,
    objectives,
    clock,
  });
});

/** The sitrep's present round becomes the combat's round `from`, which may have passed while the order was on its way. */
export const attachCombat = command("gm", { combat: Id, from: v.optional(Round) }, (context, args) => {
  const { sitrep, round, combat: attached } = started(context);
  if (attached) refuse("already-attached");
  const combat = combatOf(args.combat);
  const clock = clockFor(context.scene, combat, round - (args.from ?? combatRound(combat)));
  return commitToSitrep(context, sitrep, { type: "attach", clock, round });
});

/** Leaves a sitrep that has lost its combat in `round`: where it was, one on, which scores it, or one back. */
export const pauseSitrep = command("gm", { round: Round }, (context, { round }) => {
  const { sitrep, run, combat } = started(context);
  if (combat) refuse("already-attached");
  return commitToSitrep(context, sitrep, { type: "pause", round: Math.max(run.setup.firstRound, round) });
});

export const recordEvent = command("gm", { event: GmEvent, later: Later }, (context, { event, later }) => {
  const standing = running(context);
  const when = timing(context, standing, later);
  // Throws if the event has no meaning in this sitrep.
  sitrepState(standing.run.setup, [{ ...event, round: when.round }], when.round);
  return commitToSitrep(context, standing.sitrep, { type: "event", event, ...when });
});

/** Unlike other events it is taken after an outcome too, so that it has its true round if the outcome is undone. */
export const noteLoss = command("gm", { objective: Id }, async (context, { objective }) => {
  const { sitrep, run, round } = started(context);
  if (!run.names.has(objective) || !isGone(context.scene, objective)) refuse("no-objective");
  if (run.events.some((event) => event.type === "remove" && event.objective === objective && event.round <= round))
    return;
  await commitToSitrep(context, sitrep, { type: "event", event: { type: "remove", objective }, round, drops: [] });
});

export const undoEvent = command("gm", { event: Id }, (context, { event }) => {
  const { sitrep, run } = started(context);
  if (!run.events.some(({ id }) => id === event)) refuse("no-event");
  return commitToSitrep(context, sitrep, { type: "undo", event });
});

export const correctPcs = command("gm", { pcs: Pcs }, (context, { pcs }) =>
  commitToSitrep(context, started(context).sitrep, { type: "pcs", pcs }),
);

export const resetSitrep = command("gm", {}, (context) =>
  commitToSitrep(context, started(context).sitrep, { type: "reset" }),
);

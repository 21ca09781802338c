import * as v from "valibot";
import { checkSitrepEvent } from "../../rules/checked/sitrep.js";
import { isEventTrue, listAutomaticEvents } from "../../state/sitrep/automatic-events.js";
import { findObjectiveLook, isObjectiveDestroyed } from "../../state/sitrep/objectives.js";
import { Id } from "../../storage/values.js";
import { EventArgument, Pcs } from "../arguments.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { LaterEventsArgument, requireEventTiming } from "./event-timing.js";
import { commitToSitrep, requireRunningSitrep, requireStartedSitrep } from "./shared.js";

export const recordEvent = command({
  sender: "gm",
  args: { event: EventArgument, later: LaterEventsArgument },
  run(context, { event, later }) {
    const inPlay = requireRunningSitrep(context);
    const timing = requireEventTiming(context, inPlay, later);
    checkSitrepEvent(inPlay.run.setup, { ...event, round: timing.round });
    if (event.type === "damage" && inPlay.state.hp === null) refuse("no-hp");
    return commitToSitrep(context, inPlay.sitrep, {
      type: "event",
      event,
      ...timing,
      ...(event.type === "remove" && { look: findObjectiveLook(context.scene, event.objective) }),
    });
  },
});

/**
 * Records that an objective is destroyed. Unlike other events, a loss is accepted even after the sitrep has an outcome,
 * so that the loss has its true round if the outcome is undone.
 */
export const noteLoss = command({
  sender: "gm",
  args: { objective: Id },
  async run(context, { objective }) {
    const { sitrep, run, round } = requireStartedSitrep(context);
    if (!run.names.has(objective) || !isObjectiveDestroyed(context.scene, run, objective)) refuse("no-objective");
    if (run.events.some((event) => event.type === "remove" && event.objective === objective && event.round <= round))
      return;
    const look = findObjectiveLook(context.scene, objective);
    const event = { type: "remove", objective } as const;
    await commitToSitrep(context, sitrep, { type: "event", event, round, drops: [], look, isAutomatic: true });
  },
});

/** Records that a last stand is decided, because the last PC has fallen or every wave is defeated. */
export const noteOutcome = command({
  sender: "gm",
  args: { type: v.picklist(["end", "waves-defeated"]) },
  run(context, { type }) {
    const inPlay = requireRunningSitrep(context);
    const event = listAutomaticEvents(inPlay.run).find((other) => other.type === type);
    if (!event || !isEventTrue(inPlay, event)) refuse("moved-on");
    const timing = requireEventTiming(context, inPlay, "keep");
    return commitToSitrep(context, inPlay.sitrep, { type: "event", event, ...timing, isAutomatic: true });
  },
});

export const undoEvent = command({
  sender: "gm",
  args: { event: Id },
  run(context, { event }) {
    const { sitrep, run } = requireStartedSitrep(context);
    if (!run.events.some(({ id }) => id === event)) refuse("no-event");
    return commitToSitrep(context, sitrep, { type: "undo", event });
  },
});

export const correctPcs = command({
  sender: "gm",
  args: { pcs: Pcs },
  run: (context, { pcs }) => commitToSitrep(context, requireStartedSitrep(context).sitrep, { type: "pcs", pcs }),
});

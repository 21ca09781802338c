// These commands set up a preparation and end it.
import * as v from "valibot";
import { LIMITS } from "../../rules/limits.js";
import { toLowerCaseName } from "../../rules/text.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { listKnownMaterials } from "../../state/seen/board.js";
import { storesSchema } from "../../storage/preparation/entries.js";
import { Finite, integerSchema } from "../../storage/values.js";
import { command } from "../command.js";
import { refuse, throwIfRefused } from "../refusal.js";
import { whyNoLull } from "./objections.js";
import { commitToPreparation, HoursArgument, requireBoard, requireOpenBoard } from "./shared.js";

/** A material that no blueprint names is refused, because it is probably a misspelling of one that a work needs. */
function requireKnownMaterial(scene: Scene, typed: string): string {
  const known = listKnownMaterials(scene);
  const allowed = { code: "one-of", params: { values: known.join(", ") } } as const;
  return (
    known.find((name) => name === toLowerCaseName(typed)) ??
    refuse("bad-argument", { field: `stores.${typed}` }, allowed)
  );
}

/**
 * Sets the hours and the stores. If the attack has begun, or the scene has no preparation, this begins the next
 * one. Clearing the last figure puts the preparation away, unless `keepOpen` is set.
 */
export const setPreparation = command({
  sender: "gm",
  args: {
    hours: v.optional(v.nullable(HoursArgument)),
    stores: v.optional(storesSchema(integerSchema(0, LIMITS.figure))),
    keepOpen: v.optional(v.boolean()),
  },
  run(context, { stores, ...figures }) {
    const { scene } = context;
    const begins = findPreparation(scene)?.attacked ?? true;
    const counts =
      stores && Object.entries(stores).map(([name, count]) => [requireKnownMaterial(scene, name), count] as const);
    return commitToPreparation(context, {
      type: "set",
      begins,
      ...figures,
      ...(counts && { stores: Object.fromEntries(counts) }),
    });
  },
});

/** Gives each builder these hours in the middle of a sitrep, which goes on as it is. `beginAttack` ends the lull. */
export const beginLull = command({
  sender: "gm",
  args: { hours: v.pipe(HoursArgument, v.gtValue(0)) },
  run(context, { hours }) {
    throwIfRefused(whyNoLull(context.scene));
    return commitToPreparation(context, { type: "set", begins: true, lull: true, hours });
  },
});

export const beginAttack = command({
  sender: "gm",
  args: {},
  run(context) {
    requireOpenBoard(context);
    return commitToPreparation(context, { type: "attack", on: true });
  },
});

export const undoAttack = command({
  sender: "gm",
  args: {},
  run(context) {
    if (!requireBoard(context).preparation.attacked) refuse("no-attack");
    return commitToPreparation(context, { type: "attack", on: false });
  },
});

/**
 * Records that the `hours` after `from` are accounted for. This command does not move the world clock: the GM who
 * accepted the offer to advance it does that.
 */
export const clockPreparation = command({
  sender: "gm",
  args: { from: Finite, hours: Finite },
  run(context, { from, hours }) {
    // A second click, or a second GM, must not move the clock again.
    if (requireBoard(context).preparation.clocked !== from) refuse("clocked");
    return commitToPreparation(context, { type: "clock", hours: from + hours });
  },
});

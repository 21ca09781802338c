// These entries record what attackers and defenders do at a work. They are part of the work's journal.
import * as v from "valibot";
import { GATE_STATES } from "../../rules/siege/actions.js";
import { Who } from "../requests.js";
import { Bearing, Count, Id, Label, MOMENT_FIELDS, StoredCheck, StoredMaterials, StoredSpot } from "../values.js";
import { StoredWeapon } from "../weapon.js";

/**
 * A key names one of a work's breakable things: a section by its number, a spool of wire by its id, or a barricade by
 * the id of its wall.
 */
export const BreakableKey = v.string();

/** This is the key of the one barricade of a house that is drawn without doors or windows. */
export const WHOLE_HOUSE_KEY = "whole-house";

/** Every action that calls for a test has these fields. */
export const TEST_FIELDS = { who: Who, skill: v.string(), check: StoredCheck, ...MOMENT_FIELDS };

/** `at` is where the breakable thing was, so that a re-roll can be aimed at it again. */
const TARGET_FIELDS = { target: BreakableKey, at: StoredSpot };

/** `home` is the work's Region, so that a pasted copy of the work does not explode again. */
export const Explosion = v.object({ weapon: StoredWeapon, home: Id });

/** An entry that was copied from the scene's journal has the id and the sequence number of the entry there. */
export const Source = v.object({ id: Id, seq: v.number() });

export const SIEGE_ENTRIES = [
  // `lost` is the damage that got through the armour. A blow has a `source` if it was part of a blast or a volley, and
  // otherwise `who` unless the GM dealt it without a token.
  v.object({
    type: v.literal("blow"),
    target: BreakableKey,
    damage: Count,
    lost: Count,
    who: v.optional(Who),
    weapon: v.optional(Label),
    formula: v.optional(Label),
    source: v.optional(Source),
  }),
  v.object({ type: v.literal("cut"), ...TEST_FIELDS, ...TARGET_FIELDS }),
  // A failed test mends nothing and uses no materials. `prepared` is the preparation whose stores they came from.
  v.object({
    type: v.literal("mend"),
    ...TEST_FIELDS,
    ...TARGET_FIELDS,
    mended: Count,
    materials: StoredMaterials,
    prepared: v.optional(Id),
    // In a lull, the test is a shift of this builder's.
    shift: v.optional(v.object({ builder: v.string(), hours: Count })),
  }),
  // The charge lies at `spot`. It has no `setAt` if it was set outside a combat.
  v.object({
    type: v.literal("charge"),
    ...TEST_FIELDS,
    ...TARGET_FIELDS,
    spot: StoredSpot,
    explosion: Explosion,
    setAt: v.optional(v.object({ combat: Id, round: Count, turn: Count })),
  }),
  // `from` and `to` are the token's corner. Flying over a wall, or stepping off one, has no check.
  v.object({
    type: v.literal("climb"),
    ...TEST_FIELDS,
    check: v.optional(StoredCheck),
    direction: Bearing,
    from: StoredSpot,
    to: StoredSpot,
  }),
  v.object({ type: v.literal("clear"), ...TEST_FIELDS, hazard: Id, explosion: Explosion }),
  // This entry is copied from a search in the scene's journal, because one search can find the mines of several works.
  v.object({ type: v.literal("find"), who: Who, hazard: Id, source: Source }),
  v.object({ type: v.literal("gate"), state: v.picklist(GATE_STATES) }),
  v.object({ type: v.literal("undo-action"), action: Id }),
] as const;

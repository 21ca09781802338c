// This file folds a scene's own journal into a record. That journal has no size limit, so no other code iterates over
// its entries.
import type { Stamped } from "./journal.js";
import type { SceneEntry, WorkedHours } from "./scene-entries.js";

export type StoredBlast = Stamped<Extract<SceneEntry, { type: "blast" }>>;

export interface SceneRecord {
  /** One space is this many metres long, if the GM has set a scale. */
  metres?: number;
  /** This number counts how often a GM has answered the offer to advance the clock. */
  clockAnswers: number;
  /** This map holds the hours that those answers dealt with, keyed by test. */
  clockedHours: Map<string, number>;
  /** This set holds the shifts that those answers dealt with as a whole. */
  clockedShifts: Set<string>;
  /** This map holds the tests of works that were demolished, keyed by id. */
  demolished: Map<string, WorkedHours>;
  /** The list includes the blasts that were undone. */
  blasts: StoredBlast[];
  undoneBlasts: Set<string>;
  /** Sitreps that have been deleted were fought in these combats. */
  usedCombats: Set<string>;
}

export function foldScene(entries: Stamped<SceneEntry>[]): SceneRecord {
  const record: SceneRecord = {
    clockAnswers: 0,
    clockedHours: new Map(),
    clockedShifts: new Set(),
    demolished: new Map(),
    blasts: [],
    undoneBlasts: new Set(),
    usedCombats: new Set(),
  };
  for (const entry of entries) applyEntry(record, entry);
  return record;
}

function applyEntry(record: SceneRecord, entry: Stamped<SceneEntry>): void {
  switch (entry.type) {
    case "receipt":
      for (const test of entry.worked ?? []) record.demolished.set(test.id, test);
      break;
    case "clock":
      record.clockAnswers += 1;
      for (const { id, hours } of entry.worked) record.clockedHours.set(id, hours);
      for (const shift of entry.wholeShifts ?? []) record.clockedShifts.add(shift);
      break;
    case "used-combats":
      for (const combat of entry.combats) record.usedCombats.add(combat);
      break;
    case "scale":
      record.metres = entry.metres;
      break;
    case "blast":
      record.blasts.push(entry);
      break;
    case "undo-blast":
      record.undoneBlasts.add(entry.blast);
  }
}

// What a scene's own journal adds up to. It has no limit, so nothing else goes through its entries.
import type { Stamped } from "./journal.js";
import type { SceneEntry, Worked } from "./scene-entries.js";

export type StoredBlast = Stamped<Extract<SceneEntry, { type: "blast" }>>;

export interface SceneRecord {
  /** The length of one space, if the GM has said. */
  metres?: number;
  /** How often a GM has answered the offer to advance the clock. */
  clockAnswers: number;
  /** The hours that those answers dealt with, by test, and the shifts that they dealt with whole. */
  clockedHours: Map<string, number>;
  clockedShifts: Set<string>;
  /** The tests of works that were demolished, by id. */
  demolished: Map<string, Worked>;
  /** Those that were undone too. */
  blasts: StoredBlast[];
  undoneBlasts: Set<string>;
}

export function foldScene(entries: Stamped<SceneEntry>[]): SceneRecord {
  const record: SceneRecord = {
    clockAnswers: 0,
    clockedHours: new Map(),
    clockedShifts: new Set(),
    demolished: new Map(),
    blasts: [],
    undoneBlasts: new Set(),
  };
  for (const entry of entries) apply(record, entry);
  return record;
}

function apply(record: SceneRecord, entry: Stamped<SceneEntry>): void {
  switch (entry.type) {
    case "receipt":
      for (const test of entry.worked ?? []) record.demolished.set(test.id, test);
      break;
    case "clock":
      record.clockAnswers += 1;
      for (const { id, hours } of entry.worked) record.clockedHours.set(id, hours);
      for (const shift of entry.wholeShifts ?? []) record.clockedShifts.add(shift);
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

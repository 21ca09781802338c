// This file folds a scene's journal of preparations into the latest preparation, which includes the stores that earlier
// ones left.
import type { Stamped } from "../journal.js";
import type { PreparationEntry, Spending } from "./entries.js";

type EntryOf<Type> = Stamped<Extract<PreparationEntry, { type: Type }>>;

export type Proposal = EntryOf<"propose">;

/** These fields are reset when a preparation begins. */
interface Period {
  /** The id is that of the setting that began the preparation. */
  id: string;
  attacked: boolean;
  /** This is set if the preparation is a lull, and holds the deadline that the next ordinary one starts from. */
  lull: { usualHours: number | null } | undefined;
  /** The GM has either put this many hours on the world clock or chosen to skip them. */
  clocked: number;
  /** The totals of assigned shifts are keyed by `getAssignmentKey`. */
  assigned: Map<string, number>;
  /** Some builders have their own hours in place of the squad's. The hours are keyed by builder. */
  allowed: Map<string, number>;
  proposals: Map<string, Proposal>;
}

export interface PreparationRecord extends Period {
  /** The ids of all the settings are listed in the order in which they were made. */
  settings: string[];
  hours: number | null;
  /** This is true if the preparation goes on without a deadline or a store. */
  isKeptOpen: boolean;
  /** A store's `since` is the id of the setting that gave its count. */
  stores: Map<string, { count: number; since: string }>;
  /** The ids of the works are listed in order of priority. */
  ranked: string[];
  enlisted: Set<string>;
  /** This map holds the id of the crew that the GM has put a builder in, keyed by builder. */
  crews: Map<string, string>;
  /** This map holds the spending that was copied from works as they were demolished or deleted. */
  kept: Map<string, Spending>;
}

export const getAssignmentKey = (job: string, builder: string): string => `${job} ${builder}`;

const createPeriod = (id: string): Period => ({
  id,
  attacked: false,
  lull: undefined,
  clocked: 0,
  assigned: new Map(),
  allowed: new Map(),
  proposals: new Map(),
});

/** Returns null if no entry has set up a preparation. */
export function foldPreparation(entries: Stamped<PreparationEntry>[]): PreparationRecord | null {
  const first = entries.find(({ type }) => type === "set");
  if (!first) return null;
  const record: PreparationRecord = {
    ...createPeriod(first.id),
    settings: [],
    hours: null,
    isKeptOpen: false,
    stores: new Map(),
    ranked: [],
    enlisted: new Set(),
    crews: new Map(),
    kept: new Map(),
  };
  for (const entry of entries) applyEntry(record, entry);
  return record;
}

function applySetting(
  record: PreparationRecord,
  { id, begins, hours, stores, keepOpen = false, lull }: EntryOf<"set">,
): void {
  const usualHours = record.lull ? record.lull.usualHours : record.hours;
  if (begins) Object.assign(record, createPeriod(id), { hours: usualHours, lull: lull && { usualHours } });
  record.settings.push(id);
  if (hours !== undefined) record.hours = hours;
  if (hours !== undefined || stores) record.isKeptOpen = keepOpen;
  for (const [material, count] of Object.entries(stores ?? {})) {
    if (count === null) record.stores.delete(material);
    else if (count !== undefined) record.stores.set(material, { count, since: id });
  }
}

function applyEntry(record: PreparationRecord, entry: Stamped<PreparationEntry>): void {
  switch (entry.type) {
    case "set":
      applySetting(record, entry);
      break;
    case "attack":
      record.attacked = entry.on;
      break;
    case "clock":
      record.clocked = Math.max(record.clocked, entry.hours);
      break;
    case "assign":
      for (const { job, builder, total } of entry.shifts) record.assigned.set(getAssignmentKey(job, builder), total);
      break;
    case "rank":
      record.ranked = [...new Set([...entry.works, ...record.ranked])];
      break;
    case "enlist":
      for (const builder of entry.builders) record.enlisted[entry.on ? "add" : "delete"](builder);
      break;
    case "group":
      for (const builder of entry.builders) {
        record.crews.set(builder, entry.on ? entry.id : builder);
        if (entry.on) record.enlisted.add(builder);
      }
      break;
    case "allow":
      for (const builder of [entry.builder, ...(entry.crew ?? [])]) {
        if (entry.hours === null) record.allowed.delete(builder);
        else record.allowed.set(builder, entry.hours);
      }
      break;
    case "propose":
      record.proposals.set(entry.id, entry);
      break;
    case "settle":
      record.proposals.delete(entry.proposal);
      break;
    case "kept":
      record.kept.set(entry.work, entry.spending);
  }
}

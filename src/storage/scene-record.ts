// This file folds a scene's own journal into a record. That journal has no size limit, so no other code iterates over
// its entries.
import type { Weapon } from "../rules/fighting/weapon.js";
import type { Stamped } from "./journal.js";
import type { SceneEntry, StoredSave, WorkedHours } from "./scene-entries.js";
import { addToLedger, type SheetLedger, type SheetsEntry, type SheetStep, type UndoStep } from "./sheet-steps.js";

type EntryOf<Type> = Stamped<Extract<SceneEntry, { type: Type }>>;

export type StoredBlast = EntryOf<"blast">;

/**
 * A late save is one that was made after its blast had landed. `id` is that of its first entry, even after a re-roll.
 */
type LateSave = StoredSave & { id: string };

export type StoredVolley = EntryOf<"volley">;

/** A dodge keeps the id of its first entry, even after a re-roll. */
export type Dodge = EntryOf<"dodge">;

export type StoredSearch = EntryOf<"search">;

export type LaidDefence = EntryOf<"defence">;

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
  /** The list includes the volleys that were undone. */
  volleys: StoredVolley[];
  undoneVolleys: Set<string>;
  /** The dodges are keyed by the id of their volley, and then by that of their token. */
  dodges: Map<string, Map<string, Dodge>>;
  /** The list includes the searches for mines that were undone. */
  searches: StoredSearch[];
  undoneSearches: Set<string>;
  /** This map holds the ids of the tokens whose hit alone was undone, keyed by the id of their blast. */
  undoneVictims: Map<string, Set<string>>;
  /** The saves are keyed by the id of their blast, and then by that of their token. */
  lateSaves: Map<string, Map<string, LateSave>>;
  /** The ledgers are keyed by the id of the blast, the volley or the hit that did the damage. */
  sheetLedgers: Map<string, SheetLedger>;
  /** This map holds the id of the latest entry that changed a row of a blast or a volley. */
  latestEntryBySource: Map<string, string>;
  /** Each of these entries gave damage back, and lists the steps that could not give back everything. */
  incompleteUndos: { id: string; steps: UndoStep[] }[];
  /** The GM is reminded of these weapons every round. They are keyed by name. */
  reminders: Map<string, Weapon>;
  /** Sitreps that have been deleted were fought in these combats. */
  usedCombats: Set<string>;
  /** This number counts the defences that were laid and not undone, and the times that the scene was played again. */
  setUpCount: number;
  /** This many defences have been laid on the scene, including those that were undone. */
  laidCount: number;
  /** Defences have made the Regions with these ids. */
  laidRegions: Set<string>;
  undoneDefences: string[];
  /** This defence was laid last. It is forgotten once it is undone, or the scene is played again. */
  laidDefence?: LaidDefence;
}

export function foldScene(entries: Stamped<SceneEntry>[]): SceneRecord {
  const record: SceneRecord = {
    clockAnswers: 0,
    clockedHours: new Map(),
    clockedShifts: new Set(),
    demolished: new Map(),
    blasts: [],
    undoneBlasts: new Set(),
    volleys: [],
    undoneVolleys: new Set(),
    dodges: new Map(),
    searches: [],
    undoneSearches: new Set(),
    undoneVictims: new Map(),
    lateSaves: new Map(),
    sheetLedgers: new Map(),
    latestEntryBySource: new Map(),
    incompleteUndos: [],
    reminders: new Map(),
    usedCombats: new Set(),
    setUpCount: 0,
    laidCount: 0,
    laidRegions: new Set(),
    undoneDefences: [],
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
      break;
    case "volley":
      record.volleys.push(entry);
      break;
    case "undo-volley":
      record.undoneVolleys.add(entry.volley);
      break;
    case "dodge":
      addDodge(record, entry);
      record.latestEntryBySource.set(entry.volley, entry.id);
      break;
    case "search":
      record.searches.push(entry);
      break;
    case "undo-search":
      record.undoneSearches.add(entry.search);
      break;
    case "undo-victim":
      record.undoneVictims.set(entry.blast, new Set(record.undoneVictims.get(entry.blast)).add(entry.token));
      record.latestEntryBySource.set(entry.blast, entry.id);
      break;
    case "saves":
      addLateSaves(record, entry);
      record.latestEntryBySource.set(entry.blast, entry.id);
      break;
    case "sheets":
      addSheetSteps(record, entry);
      record.latestEntryBySource.set(entry.source, entry.id);
      break;
    case "defence":
      addDefence(record, entry);
      break;
    case "undo-defence":
      undoLaidDefence(record);
      break;
    case "play-again":
      record.setUpCount += 1;
      record.laidDefence = undefined;
      break;
    case "reminder":
      if (entry.on) record.reminders.set(entry.weapon.name, entry.weapon);
      else record.reminders.delete(entry.weapon.name);
  }
}

function addDefence(record: SceneRecord, defence: LaidDefence): void {
  record.setUpCount += 1;
  record.laidCount += 1;
  record.laidDefence = defence;
  for (const region of defence.regions) record.laidRegions.add(region);
}

function undoLaidDefence(record: SceneRecord): void {
  if (!record.laidDefence) return;
  record.undoneDefences.push(record.laidDefence.id);
  record.setUpCount -= 1;
  record.laidDefence = undefined;
}

function addLateSaves({ lateSaves }: SceneRecord, entry: EntryOf<"saves">): void {
  const saves = lateSaves.get(entry.blast) ?? new Map<string, LateSave>();
  lateSaves.set(entry.blast, saves);
  for (const token of entry.tokens) {
    const earlier = saves.get(token);
    if (!earlier || entry.isReroll) saves.set(token, { ...entry.save, id: earlier?.id ?? entry.id });
  }
}

function addDodge({ dodges }: SceneRecord, entry: Dodge): void {
  const byToken = dodges.get(entry.volley) ?? new Map<string, Dodge>();
  dodges.set(entry.volley, byToken);
  const token = entry.who.token ?? "";
  const earlier = byToken.get(token);
  if (!earlier || entry.isReroll) byToken.set(token, { ...entry, id: earlier?.id ?? entry.id });
}

function addSheetSteps({ sheetLedgers, incompleteUndos }: SceneRecord, entry: Stamped<SheetsEntry>): void {
  const ledger = sheetLedgers.get(entry.source) ?? { appliesToAll: false, latestSteps: new Map<string, SheetStep>() };
  sheetLedgers.set(entry.source, ledger);
  const steps = addToLedger(ledger, entry).filter(
    (step): step is UndoStep => step.kind === "undo" && step.notRestored.length > 0,
  );
  if (steps.length > 0) incompleteUndos.push({ id: entry.id, steps });
}

import { refuse } from "../../commands/refusal.js";
import { findEntryByName } from "../../storage/library/library.js";

/** Returns the entry of a shelf that has this name. Refuses if it has been removed since its button was drawn. */
export const requireEntry = <Entry extends { name: string }>(entries: Entry[], name: string): Entry =>
  findEntryByName(entries, name) ?? refuse("no-entry", { name });

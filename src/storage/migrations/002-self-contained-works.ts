// In format 2, a work's first entry says whether its builders may test again. In format 1, only a foxhole's could.
import * as v from "valibot";
import type { Migration } from "./migration.js";

const FoxholeEntry = v.object({ plan: v.object({ blueprint: v.literal("foxhole") }) });

export const SELF_CONTAINED_WORKS: Migration = {
  to: 2,
  up: (journal, entry) =>
    journal === "work" && entry.type === "open" ? { ...entry, repeatable: v.is(FoxholeEntry, entry) } : entry,
};

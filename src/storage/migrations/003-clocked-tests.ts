// In format 3, a clock entry lists the tests whose hours it covers. Format 1 listed whole shifts, and format 2 listed
// both. A shift's tests are in another journal, so an entry that has only shifts keeps them as `wholeShifts`.
import type { Migration } from "./migration.js";

export const CLOCKED_TESTS: Migration = {
  to: 3,
  up(journal, entry) {
    if (journal !== "scene" || entry.type !== "clock") return entry;
    const { shifts, ...rest } = entry;
    return "worked" in entry ? rest : { ...rest, worked: [], wholeShifts: shifts };
  },
};

import { seatAt } from "../steps/seating.js";
import { openHeadlessTable } from "../table/headless/table.js";

/** Gives a headless table, and a client for each login. */
export const tableFor = async (options, ...logins) => seatAt(await openHeadlessTable(options), logins);

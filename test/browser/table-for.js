import { seatAt } from "../steps/seating.js";
import { launchBrowser, openTable } from "./harness.js";

/** Playwright closes it when the worker ends. */
let browser;

/** Gives a table in the browser that all these tests share, and a client for each login. */
export async function tableFor(options, ...logins) {
  browser ??= await launchBrowser();
  return seatAt(await openTable({ ...options, browser, takesScreenshots: !!process.env.DIG_IN_SCREENSHOTS }), logins);
}

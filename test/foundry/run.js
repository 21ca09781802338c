// This file signs in to a Foundry, runs the self-check, plays a short game and cleans up.
import { Stop } from "../../scripts/package/files.js";
import { close, press } from "./actions.js";
import { PARTS, playParts } from "./play.js";
import { Report } from "./report.js";
import { clearScratch, hasStandIn } from "./scratch.js";
import { signIn } from "./sign-in.js";

const SELF_CHECK_MS = 20 * 60_000;

async function checkRoles(gm, player) {
  if (!(await gm.evaluate(() => game.user.isGM))) throw new Stop("DIG_IN_GM must name a GM.");
  if (await player.evaluate(() => game.user.isGM)) throw new Stop("DIG_IN_PLAYER must name a player, not a GM.");
  const isAlone = await gm.evaluate(() => game.user.isActiveGM);
  if (!isAlone) throw new Stop("Another GM is signed in, and would carry out the commands. Sign them out first.");
}

/** Foundry's own settings window differs by version, so the self-check is started as its button there would. */
async function runSelfCheck(gm) {
  await gm.evaluate(() => void new (game.settings.menus.get("dig-in.selfCheck").type)().render(true));
  const window = gm.locator(".dig-in-self-check-window");
  // While a feature is switched off, the window lists it and waits for a press.
  await window.locator("[data-key=running], [name=report], [data-do=runAgain]").waitFor();
  if (await window.locator("[data-do=runAgain]").count()) await press(window, "runAgain");
  await window.locator("[name=report]").waitFor({ timeout: SELF_CHECK_MS });
  const text = await window.locator("[name=report]").inputValue();
  const failures = await window.locator("[data-status=failed]").count();
  await close(window);
  return { text, failures };
}

/** `tell` is given each line as it comes. Once `signal` is aborted, no further step is begun. */
export async function runInFoundry(browser, options, tell, signal) {
  const errors = [];
  const gm = await signIn(browser, options.address, options.gm, errors);
  const player = await signIn(browser, options.address, options.player, errors);
  await checkRoles(gm, player);
  const hadStandIn = await gm.evaluate(hasStandIn);

  const report = new Report(options, tell);
  let selfCheckText = "";
  await report.run("The self-check", async () => {
    const { text, failures } = await runSelfCheck(gm);
    selfCheckText = text;
    if (failures > 0) throw new Error(`${failures} of its lines failed. They are listed below.`);
  });
  await playParts(PARTS, { gm, player }, report, signal);
  await report.run("All that was made is deleted", async () => {
    const left = await gm.evaluate(clearScratch, { hadStandIn });
    if (left > 0) throw new Error(`${left} documents are left. The self-check deletes them when it is next run.`);
  });
  await report.run("Dig In logged no error", async () => {
    if (errors.length > 0) throw new Error([...new Set(errors)].map((error) => error.split("\n")[0]).join("\n"));
  });
  const text = ["Dig In: a GM and a player", "", ...report.lines, "", selfCheckText].join("\n");
  return { report: text, failed: report.hasFailure || signal.aborted };
}

// Plays the self-check and the main job in a Foundry, and gives the report.
import { stripVTControlCharacters } from "node:util";
import { Stop } from "../../scripts/package/files.js";
import { STEPS } from "./main-job.js";
import { clearScratch, hasStandIn } from "./scratch.js";
import { signIn } from "./sign-in.js";

const SELF_CHECK_MS = 20 * 60_000;

async function needRoles(gm, player) {
  if (!(await gm.evaluate(() => game.user.isGM))) throw new Stop("DIG_IN_GM must name a GM.");
  if (await player.evaluate(() => game.user.isGM)) throw new Stop("DIG_IN_PLAYER must name a player, not a GM.");
  const isAlone = await gm.evaluate(() => game.user.isActiveGM);
  if (!isAlone) throw new Stop("Another GM is signed in, and would carry out the commands. Sign them out first.");
}

/** Foundry's own settings window differs by version, so the self-check is started as its button there would. */
async function selfCheck(gm) {
  await gm.evaluate(() => void new (game.settings.menus.get("dig-in.selfCheck").type)().render(true));
  const window = gm.locator(".dig-in-self-check-window");
  await window.waitFor();
  await window.locator("[name=report]").waitFor({ timeout: SELF_CHECK_MS });
  const text = await window.locator("[name=report]").inputValue();
  const failures = await window.locator("[data-status=failed]").count();
  await window.locator("[data-action=close]").dispatchEvent("click");
  return { text, failures };
}

/** The report is for pasting in public, and a browser's errors quote addresses and what was typed. */
function withoutSecrets(text, { address, gm, player }) {
  const secrets = [new URL(address).host, gm.password, player.password].filter(Boolean);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "…"), stripVTControlCharacters(text));
}

/** `tell` is given each line as it comes. Once `signal` is aborted, no further step is begun. */
export async function runInFoundry(browser, options, tell, signal) {
  const errors = [];
  const gm = await signIn(browser, options.address, options.gm, errors);
  const player = await signIn(browser, options.address, options.player, errors);
  await needRoles(gm, player);
  const hadStandIn = await gm.evaluate(hasStandIn);

  const lines = [];
  let failed = false;
  async function judge(name, step) {
    const problem = await step().then(
      () => null,
      ({ message }) => withoutSecrets(message, options).split("\n").slice(0, 4).join("\n    "),
    );
    lines.push(problem === null ? `Passed ${name}` : `Failed ${name}\n    ${problem}`);
    failed ||= problem !== null;
    tell(lines.at(-1));
    return problem === null;
  }

  let checked = "";
  await judge("The self-check", async () => {
    const { text, failures } = await selfCheck(gm);
    checked = text;
    if (failures > 0) throw new Error(`${failures} of its lines failed. They are listed below.`);
  });
  const table = { gm, player, made: {} };
  let canGoOn = true;
  for (const [name, step] of Object.entries(STEPS)) {
    if (canGoOn && !signal.aborted) canGoOn = await judge(name, () => step(table));
    else lines.push(`Skipped ${name}`);
  }
  await judge("All that was made is deleted", async () => {
    const left = await gm.evaluate(clearScratch, { hadStandIn });
    if (left > 0) throw new Error(`${left} documents are left. The self-check deletes them when it is next run.`);
  });
  await judge("Dig In logged no error", async () => {
    if (errors.length > 0) throw new Error([...new Set(errors)].map((error) => error.split("\n")[0]).join("\n"));
  });
  const report = ["Dig In: a GM and a player", "", ...lines, "", checked].join("\n");
  return { report, failed: failed || signal.aborted };
}

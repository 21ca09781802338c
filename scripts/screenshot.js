// `npm run screenshot` plays an evening of Harrow Farm at the practice table, and draws it into docs/pictures/.
import { openTable } from "../test/browser/harness.js";
import { createChance } from "../test/steps/chance.js";
import { takePicture, VIEWPORT } from "./screenshot/take-picture.js";

const SEED = 5;
const LAST_ROUND = 6;
/** Dig In takes a press that comes sooner than this for the second half of a double click. */
const PAUSE_MS = 400;

const windowOf = ({ page }, kind) => page.locator(`.dig-in-window[data-panel=${kind}]`);

/** Ids come from the same source as dice, so no two clients may have the same seed. */
async function joinWithSeed(table, login) {
  const client = await table.join(login, { viewport: VIEWPORT });
  await client.evaluate(`void (Math.random = (${createChance})(${SEED + table.clients.length}).random)`);
  return client;
}

/** The builders roll well, so that the pictures of the fight have finished works to show. */
function queueLuckyDice(client) {
  const { between } = createChance(SEED);
  return client.rolls(...Array.from({ length: 200 }, () => between(1, 60)));
}

async function press(client, kind, name) {
  await windowOf(client, kind).getByRole("button", { name }).last().click();
  await client.table.wait(PAUSE_MS);
}

const panTo = (client, x, y, scale) => client.evaluate((view) => canvas.animatePan(view), { x, y, scale });

/** Drags each of these tokens to a space, which is given as its column and row. */
async function moveTokens(client, spaces) {
  for (const [name, [j, i]] of Object.entries(spaces)) await client.moveToken(name, { i, j });
}

const markDefeated = (gm, count) =>
  gm.evaluate(async (most) => {
    const enemies = canvas.scene.tokens.filter(({ name }) => name.startsWith("Raider"));
    for (const { actor } of enemies.slice(0, most))
      await actor.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED);
  }, count);

const scrollToRoster = (client) =>
  windowOf(client, "board")
    .locator(".dig-in-roster")
    .evaluate((roster) => roster.scrollIntoView());

async function choose(gm) {
  await (await gm.tab("settings")).getByRole("button", { name: "Choose a ready-made defence" }).click();
  await takePicture(gm, "choose");
  const cast = windowOf(gm, "ready-made").locator("[data-key=cast-farm]");
  await cast.locator("summary").click();
  await cast.getByLabel("Heavy gunner").selectOption({ label: "Raider" });
  await press(gm, "ready-made", "Start: Harrow Farm");
  await gm.tab("chat");
}

async function planAndBuild(gm, alice) {
  await Promise.all([gm, alice].map(queueLuckyDice));
  await press(gm, "board", "Suggest who works where");
  await windowOf(gm, "board").getByRole("button", { name: "Use the suggested shifts" }).waitFor();
  await scrollToRoster(gm);
  await takePicture(gm, "plan");
  await press(gm, "board", "Use the suggested shifts");
  await press(alice, "board", /^Roll my/);
  await scrollToRoster(alice);
  await takePicture(alice, "build");
  const next = windowOf(gm, "board").locator("footer .dig-in-main");
  while ((await next.innerText()).trim() !== "Begin the fight") {
    await next.click();
    await gm.table.wait(PAUSE_MS);
  }
  await gm.evaluate("practiceTable.env.dice.length = 0");
  await press(gm, "board", "Begin the fight");
  await press(gm, "ask", "Begin the fight");
}

async function fight(gm, alice) {
  await moveTokens(alice, { Sergeant: [13, 4] });
  await moveTokens(gm, { Gunner: [13, 9], Sapper: [13, 2], Medic: [10, 7] });
  await press(gm, "scoreboard", /^Bring on/);
  await gm.combat("Next Round");
  await press(gm, "scoreboard", /^Bring on/);
  await moveTokens(gm, { "Raider 1": [17, 6], "Raider 2": [18, 7], "Raider 3": [20, 6], "Raider 4": [19, 9] });
  await gm.tab("chat");
  await press(gm, "scoreboard", /^Volley/);
  await press(gm, "volley", /^Select .* enemies/);
  await press(gm, "volley", /^Roll/);
  await gm.closeWindow(windowOf(gm, "volley"));
  await gm.page
    .locator("#chat .chat-message")
    .last()
    .evaluate((card) => card.scrollIntoView(false));
  await panTo(gm, 1190, 660, 0.4);
  // The scoreboard is folded for this picture, so that it does not hide the farm.
  await windowOf(gm, "scoreboard").locator("[data-do=collapse]").click();
  await takePicture(gm, "fight");
  await gm.table.wait(PAUSE_MS);
  await windowOf(gm, "scoreboard").locator("[data-do=collapse]").click();
  await gm.table.wait(PAUSE_MS);

  await press(gm, "scoreboard", /^Aim/);
  // This die scatters the shell by one space, so that it is sure to catch someone.
  await gm.rolls(2);
  const [{ x, y }] = await gm.onScreen({ i: 3, j: 14 });
  await gm.page.mouse.click(x, y);
  await gm.table.wait(PAUSE_MS);
  await takePicture(gm, "blast");
  await press(gm, "blast", /^Apply$/);
  await gm.closeWindow(windowOf(gm, "blast"));
}

async function debrief(gm, alice) {
  await markDefeated(gm, 7);
  for (let round = 3; round <= LAST_ROUND + 1; round++) {
    await gm.combat("Next Round");
    if (await windowOf(gm, "scoreboard").locator("[data-do=sendWave]").count())
      await press(gm, "scoreboard", /^Bring on/);
  }
  await panTo(alice, 1190, 660, 0.4);
  await takePicture(alice, "debrief");
}

const table = await openTable({ system: "dark-heresy" });
try {
  const [gm, alice] = [await joinWithSeed(table, "gm"), await joinWithSeed(table, "alice")];
  for (const play of [choose, planAndBuild, fight, debrief]) await play(gm, alice);
} finally {
  await table.close();
}

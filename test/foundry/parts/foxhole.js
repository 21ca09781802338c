// The GM places a foxhole's site, and the player digs it and takes cover in it.
import { close, open, press, send, type, until, windowOf } from "../actions.js";

const MOST_TESTS = 40;
const SECRET = "Hidden nest";

const firstWork = (page) => page.evaluate(() => game.modules.get("dig-in").api.worksOf(canvas.scene)[0]);

async function placeSite({ gm, player }) {
  await open(gm, "builder");
  const builder = windowOf(gm, "builder");
  await builder.locator("label:has([name=blueprint][value=foxhole])").click();
  await press(builder, "place");
  await close(builder);
  await player.locator(".dig-in-pin.dig-in-site").waitFor();
}

async function dig({ player, made }) {
  await player.evaluate(({ token }) => void canvas.tokens.get(token).control(), made);
  await open(player, "works");
  await press(windowOf(player, "works"), "work");
  await press(windowOf(player, "work"), "roll");
  const character = windowOf(player, "character");
  await character.locator("[data-do=roll]").waitFor();
  const total = character.locator("[name$=':total']");
  if (await total.count()) await type(total, await player.evaluate(() => (game.system.id === "lancer" ? "5" : "90")));
  for (let tests = 1; !(await firstWork(player)).progress.canFinish; tests++) {
    if (tests > MOST_TESTS) throw new Error(`${MOST_TESTS} tests did not pay for a foxhole.`);
    await press(character, "roll");
    await until(player, (api, scene, count) => api.worksOf(scene)[0].progress.tests.length === count, tests);
  }
  await press(character, "work");
}

async function finish({ gm, player }) {
  await press(windowOf(player, "work"), "finish");
  // The dice are real, and may have left a surplus that is offered once more.
  const question = windowOf(player, "ask");
  if (await question.count()) await press(question, "answer");
  await until(gm, (api, scene) => api.worksOf(scene)[0].condition === "finished");
  await close(windowOf(player, "work"));
}

async function takeCover({ gm, player, made }) {
  await player.evaluate(({ token }) => {
    const [x, y] = canvas.scene.regions.contents[0].polygons[0].points;
    const soldier = canvas.scene.tokens.get(token);
    return soldier.move({ x, y, action: "walk" }).then(() => {});
  }, made);
  for (const page of [player, gm]) {
    await until(page, (api, scene, token) => api.protectionOf(scene.tokens.get(token))?.cover === 8, made.token);
    await page.locator(`[data-token="${made.token}"] .dig-in-badge`).waitFor();
  }
}

async function keepSecret({ gm, player }) {
  const site = { name: SECRET, plan: { blueprint: "foxhole" }, spot: { x: 450, y: 950, elevation: 0 }, hidden: true };
  await send(gm, "placeWork", site);
  await gm.locator(".dig-in-pin.dig-in-site").waitFor();
  await until(player, (_api, scene) => scene.regions.size === 2);
  await open(player, "works");
  await windowOf(player, "works").locator("[data-do=work]").first().waitFor();
  const shown = await player.locator(".dig-in").allTextContents();
  if (shown.some((text) => text.includes(SECRET))) throw new Error("The player is shown its name.");
  await close(windowOf(player, "works"));
}

export const FOXHOLE_STEPS = {
  "The GM places a foxhole's site, and the player sees it": placeSite,
  "The player's tests reach the GM and are pooled": dig,
  "The player finishes the foxhole": finish,
  "The player's token walks in, and both see its cover": takeCover,
  "A hidden site is not shown to the player": keepSecret,
};

// The main job, between a GM and a player. Dig In's windows are worked by clicks, in any language, and the map through
// the API. Each step is given `{ gm, player }`, their pages, and `made`, the ids of the scratch scene and its soldier.
import { makeScratch } from "./scratch.js";

const MOST_TESTS = 40;
/** Dig In takes a second click that comes sooner for part of a double click. */
const BETWEEN_CLICKS_MS = 400;
const SECRET = "Hidden nest";

const windowOf = (page, kind) => page.locator(`.dig-in-window[data-panel="${kind}"]`);

const open = (page, tool) => page.evaluate((name) => game.modules.get("dig-in").api.open(name), tool);

async function press(within, deed) {
  await within.locator(`[data-do=${deed}]`).first().click();
  await within.page().waitForTimeout(BETWEEN_CLICKS_MS);
}

async function type(field, text) {
  await field.click();
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
  await field.press("Tab");
}

const close = (window) => window.locator("[data-action=close]").dispatchEvent("click");

/** Waits until `test(api, scene, argument)` holds in a page. */
const until = (page, test, argument) =>
  page.waitForFunction(`(${test})(game.modules.get("dig-in").api, canvas.scene, ${JSON.stringify(argument)})`);

const firstWork = (page) => page.evaluate(() => game.modules.get("dig-in").api.worksOf(canvas.scene)[0]);

async function viewScratch({ gm, player, made }) {
  Object.assign(made, await gm.evaluate(makeScratch, await player.evaluate(() => game.user.id)));
  for (const page of [gm, player]) {
    await page.waitForFunction(({ scene, token }) => game.scenes.get(scene)?.tokens.has(token), made);
    await page.evaluate(
      ({ scene }) =>
        game.scenes
          .get(scene)
          .view()
          .then(() => {}),
      made,
    );
    await page.waitForFunction(
      ({ scene, token }) => canvas.ready && canvas.scene.id === scene && !!canvas.tokens.get(token),
      made,
    );
  }
}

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
  await gm.evaluate((args) => game.modules.get("dig-in").api.send(canvas.scene, "placeWork", args), site);
  await gm.locator(".dig-in-pin.dig-in-site").waitFor();
  await until(player, (_api, scene) => scene.regions.size === 2);
  await open(player, "works");
  await windowOf(player, "works").locator("[data-do=work]").first().waitFor();
  const shown = await player.locator(".dig-in").allTextContents();
  if (shown.some((text) => text.includes(SECRET))) throw new Error("The player is shown its name.");
  await close(windowOf(player, "works"));
}

async function startSitrep({ gm, player, made }) {
  // The fight is begun in this combat, which is marked so that it is deleted afterwards.
  await gm.evaluate(async ({ scene, token }) => {
    const combat = await Combat.create({ scene, flags: { "dig-in": { scratch: true } } });
    await combat.createEmbeddedDocuments("Combatant", [{ tokenId: token, sceneId: scene }]);
  }, made);
  await open(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  await press(setup, "place");
  await setup.locator(".dig-in-objective").waitFor();
  await type(setup.locator("[name=pcs]"), "1");
  await press(setup.locator("footer"), "next");
  await windowOf(player, "scoreboard").waitFor();
}

async function spareObjective({ gm, player }) {
  const id = await gm.evaluate(() => game.modules.get("dig-in").api.sitrepOf(canvas.scene).setup.objectives[0]);
  const outcome = await player.evaluate(async (objective) => {
    const selected = canvas.tokens.get(objective).control();
    await Promise.allSettled([canvas.scene.tokens.get(objective).delete()]);
    return { selected, deleted: !canvas.scene.tokens.has(objective) };
  }, id);
  if (outcome.selected || outcome.deleted) throw new Error(JSON.stringify(outcome));
}

async function scoreRound({ gm, player }) {
  const id = await gm.evaluate(() => game.modules.get("dig-in").api.sitrepOf(canvas.scene).combat);
  // By its number, as Next Round would move the world clock too.
  await gm.evaluate(
    (combat) =>
      game.combats
        .get(combat)
        .update({ round: 2 })
        .then(() => {}),
    id,
  );
  await windowOf(player, "scoreboard")
    .getByRole("progressbar")
    .filter({ hasText: /^\D*1\D/ })
    .waitFor();
  const isPosted = (_api, scene) =>
    game.messages.some(
      ({ flags, content }) => flags["dig-in"]?.card?.scene === scene.id && content.includes("dig-in-round-card"),
    );
  await until(player, isPosted);
}

export const STEPS = {
  "Both look at a scratch scene": viewScratch,
  "The GM places a foxhole's site, and the player sees it": placeSite,
  "The player's tests reach the GM and are pooled": dig,
  "The player finishes the foxhole": finish,
  "The player's token walks in, and both see its cover": takeCover,
  "A hidden site is not shown to the player": keepSecret,
  "The GM starts a sitrep, and the player's scoreboard opens": startSitrep,
  "The player can neither select nor delete an objective": spareObjective,
  "A round is scored for the player, and has its card": scoreRound,
};

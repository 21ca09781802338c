// Two GMs, one of them in two tabs, and six players act at once over a bad network, while tabs close and reload.
// After each burst of commands the table comes to rest, and all that must hold is checked. A fault throws.
import { defenceMovesOf } from "./defence-moves.js";
import assert from "node:assert/strict";
import { registerHealthAdapter } from "../../steps/blasts.js";
import { storedWorld } from "../../steps/stored-world.js";
import { createTable, pickPublicPart, publicViewOf, viewOf } from "../../table/headless/bare-table.js";
import { randomID } from "../../table/store/data.js";
import { PLAYERS } from "../../table/store/seed.js";
import { createChance } from "../../steps/chance.js";
import { checkBlasts, checkSitrep, checkSpending, checkWork, createLedger, reactionIn } from "./ledger.js";
import { movesOf } from "./moves.js";
import { checkSheets } from "./sheets.js";
import { computeStableId } from "./stable-id.js";
import { checkUpkeep } from "./upkeep.js";

const LOGINS = ["gm", "gm", "gm2", ...PLAYERS];
const BURST = 25;
export const COMMANDS_A_WORLD = 500;
const GRIDS = ["square", "hex-rows", "square", "gridless", "hex-columns"];

/** The share of socket messages that each happens to, on the way to the server and again on the way from it. */
const FAULTS = { dropped: 0.03, repeated: 0.05, delayed: 0.05 };

async function playWorld(pristine, commands, chance, figures, tamper) {
  const { between, odds, pick } = chance;
  const count = (name) => ++figures[name];
  const befalls = (fault) => odds(FAULTS[fault]) && count(fault);
  const delay = () => (befalls("delayed") ? between(100, 6000) : 0);
  const ledger = createLedger();
  const table = createTable(structuredClone(pristine), {
    onWrite: ledger.onWrite,
    onReady: registerHealthAdapter,
    latency: () => (odds(0.03) ? between(100, 600) : between(5, 40)),
    network(message) {
      tamper?.(message);
      return befalls("dropped") ? [] : [delay(), ...(befalls("repeated") ? [between(0, 10_000)] : [])];
    },
  });
  const { clock, world } = table;
  const tabs = await table.seat(...LOGINS);
  const lost = new Set();
  let sent = 0;
  let isClosing = false;

  function reload(seat, away) {
    if (tabs[seat].closed || !tabs[seat].api) return;
    count("reloads");
    tabs[seat].close();
    clock.after(away, () => (tabs[seat] = table.open(LOGINS[seat])));
  }

  /** The GM closes one tab or both, or every GM goes. Some tabs stay shut until the table has come to rest. */
  function gmLeaves() {
    count("departures");
    const seats = pick([[0], [1], [0, 1], [0, 1], [0, 1, 2]]);
    const forGood = odds(0.6) && tabs.slice(0, 3).some((tab, seat) => !seats.includes(seat) && !tab.closed);
    for (const seat of seats) {
      if (forGood && tabs[seat].api) tabs[seat].close();
      else reload(seat, between(200, 6000));
    }
  }

  /** Compares what a tab has cached with what a new copy of the module computes from the same documents. */
  function checkCaches(tab) {
    if (tab.closed) return;
    const { scene } = tab;
    const stateIn = (api) => ({
      ...viewOf({ api, scene }),
      zones: api.zonesOf(scene),
      coverFromFirstToken: scene.tokens.map((token) => api.protectionOf(token, scene.tokens.contents[0])),
    });
    try {
      assert.deepEqual(stateIn(tab.api), stateIn(tab.uncachedApi()));
    } catch (error) {
      table.errors.push(`The cache of ${tab.login} is stale: ${error.message}`);
    }
    count("cacheChecks");
  }

  async function send(seat, name, args, id = randomID()) {
    const tab = tabs[seat];
    const key = tab.game.user.isGM ? id : computeStableId(tab.game.user.id, id);
    const again = ledger.commands.has(key);
    const command = ledger.commands.get(key) ?? { name, args, told: "unanswered" };
    ledger.commands.set(key, command);
    try {
      assert.equal(
        await tab.send(name, args, id),
        { applyWork: args.region, acceptProposal: computeStableId("proposal", args.proposal) }[name] ?? key,
      );
      command.told = "acknowledged";
    } catch (error) {
      if (error.constructor.name === "AssertionError" || !error.code || error.code === "failed")
        table.errors.push(error.stack);
      // The first sending may still arrive, so a refusal of the second says nothing of it.
      if (error.code !== "unanswered" && !again) Object.assign(command, { told: "refused", code: error.code });
      if (error.code === "unanswered" && !again && odds(0.8) && count("resent")) await send(seat, name, args, id);
    }
    checkCaches(tab);
  }

  async function act(until) {
    if (sent >= until) return;
    clock.after(odds(0.4) ? between(0, 20) : between(20, 500), () => act(until));
    const seat = odds(0.45) ? between(0, 2) : between(3, 8);
    const tab = tabs[seat];
    if (tab.closed || !tab.api) return;
    const command = await pick((isClosing ? defenceMovesOf : movesOf)(tab, chance))?.();
    if (!Array.isArray(command) || tab.closed || sent >= until) return;
    sent++;
    void send(seat, ...command);
    // A double click, or the same click in the GM's other tab.
    const twin = tabs[seat < 2 ? 1 - seat : seat];
    if (odds(0.08) && twin.api && !twin.closed && sent < until && ++sent) void send(tabs.indexOf(twin), ...command);
    // Nothing that follows a burst's last command can cover up what a departure leaves half done.
    if (odds(sent < until ? 0.01 : 0.5)) clock.after(between(0, 300), gmLeaves);
    if (odds(0.015)) clock.after(between(0, 250), () => reload(between(2, 8), between(100, 2000)));
  }

  async function check() {
    assert.deepEqual(table.errors, []);
    ledger.check({ isClosing });
    const view = await checkUpkeep(world, pristine);
    const open = tabs.filter(({ closed }) => !closed);
    for (const tab of open) {
      if (tab.game.user.isGM) assert.deepEqual(viewOf(tab), view);
      else assert.deepEqual(publicViewOf(tab), pickPublicPart(view));
    }
    const { rules } = open[0].api;
    for (const work of view.works)
      checkWork(
        work,
        world.scenes[0].regions.find(({ _id }) => _id === work.id),
        rules,
        lost,
      );
    checkBlasts(world.scenes[0], view.works);
    count("checks");
    if (isClosing) return;
    figures.sheetsChanged = Math.max(figures.sheetsChanged, checkSheets(world, pristine, ledger.commands));
    if (view.preparation) checkSpending(view.preparation, world.scenes[0], ledger.stored, rules);
    if (view.sitrep) checkSitrep(view.sitrep, world, rules, lost);
    if (view.sitrep) figures.byMode[view.sitrep.setup.mode] = (figures.byMode[view.sitrep.setup.mode] ?? 0) + 1;
  }

  while (sent < commands) {
    isClosing = sent > 0 && commands === COMMANDS_A_WORLD && sent + BURST >= commands;
    void act(Math.min(commands, sent + BURST));
    await clock.settle();
    // Upkeep needs a GM.
    if (tabs.slice(0, 3).some(({ closed }) => !closed)) await check();
    for (const [seat, { closed }] of tabs.entries())
      if (closed && count("reloads")) tabs[seat] = table.open(LOGINS[seat]);
    await clock.settle();
  }
  await check();

  const credit = (name) => (figures.byName[name] = (figures.byName[name] ?? 0) + 1);
  for (const [id, { entry }] of ledger.stored)
    if (!ledger.commands.has(id) && reactionIn(entry)) credit(reactionIn(entry));
  for (const [id, { name, told }] of ledger.commands) {
    count("commands");
    count(told);
    if (told === "unanswered" && ledger.stored.has(id)) count("unansweredButStored");
    if (told === "acknowledged") credit(name);
  }
  figures.lostRaces += lost.size;
  figures.withdrawn += ledger.withdrawnIds.size;
}

// prettier-ignore
const FIGURES = ["commands", "acknowledged", "refused", "unanswered", "unansweredButStored", "lostRaces", "withdrawn", "resent",
  "reloads", "departures", ...Object.keys(FAULTS), "checks", "cacheChecks", "sheetsChanged"];

/** Plays worlds of either generation and every grid in turn. `tamper` may change a socket message on its way. */
export async function simulate({ seed, commands, tamper, onWorld }) {
  const figures = { ...Object.fromEntries(FIGURES.map((name) => [name, 0])), byName: {}, byMode: {} };
  const [random, error] = [Math.random, console.error];
  const caught = [];
  // The table makes its ids with the one, and reports a hook that throws to the other.
  console.error = (...parts) => caught.push(parts.map((part) => part?.stack ?? part).join(" "));
  try {
    for (let number = seed; figures.commands < commands; number++) {
      const chance = createChance(number);
      Math.random = chance.random;
      const pristine = storedWorld({ generation: 13 + (number % 2), grid: GRIDS[number % GRIDS.length] });
      await playWorld(pristine, Math.min(COMMANDS_A_WORLD, commands - figures.commands), chance, figures, tamper);
      assert.deepEqual(caught, []);
      onWorld?.(number, figures);
    }
  } finally {
    [Math.random, console.error] = [random, error];
  }
  return figures;
}

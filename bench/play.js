// Measures the crowded scene, and that scene with ten times as much in it.
import { timeLoad } from "./load.js";
import { setTimeout as sleep } from "node:timers/promises";
import { doneDuring, doneInDrag, waitUntilChecked } from "../test/browser/watch.js";
import { A_TEST, AN_EVENT, countModuleWrites, move, ROUTES, timeActorUpdate, timeCommands } from "./measure.js";
import { BASE, SMALL, TRENCH } from "./scene.js";
import { crowdedAt, inTurn, MOST_GROWTH, movesAt, only, ROUNDS, seatAt, USERS, using } from "./turns.js";

const IDLE_MS = 3000;
const MOVES = { open: "in the open", trench: "into or out of works" };
const JOURNALS = [100, 9900];

const commandsAt = (parties, ...orders) => inTurn(ROUNDS.commands, parties, ({ gm }) => timeCommands(gm, orders));

async function countWork(report, party) {
  for (const [kind, route] of Object.entries(ROUTES)) {
    const goal = kind === "open" ? { most: 0 } : {};
    const each = [];
    for (const [at, client] of [party.gm, party.player].entries()) {
      each.push(await doneDuring(client, () => move(party.player, route[at])));
    }
    report.line(`Writes for a move ${MOVES[kind]}`, [Math.max(...each.map(countModuleWrites))], "", goal);
    report.line(
      `Window renders for a move ${MOVES[kind]}`,
      [Math.max(...each.map(({ renders }) => renders))],
      "",
      goal,
    );
  }
  for (const [user, name] of Object.entries(USERS)) {
    const client = party[user];
    await waitUntilChecked(client);
    await client.page.addStyleTag({ content: "#board #map { display: block }" });
    await client.evaluate(() => globalThis.practiceTable.map.pan({ x: 600, y: 400, scale: 0.5 }));
    const { writes, renders, rules } = await doneInDrag(client, "Sergeant", TRENCH, { i: 1, j: 1 });
    report.line(`Writes, renders and calls of rules in a drag, ${name}`, [writes + renders + rules], "", { most: 0 });
    const idle = await doneDuring(client, () => sleep(IDLE_MS));
    report.line(`Calls of any of its functions while idle, ${name}`, [idle.calls], "", { most: 0 });
  }
}

export const crowdedScene = (report, builds) =>
  using(crowdedAt(builds, BASE), async (tables) => {
    report.heading(`${BASE.tokens} tokens, ${BASE.works} works and three logs of ${BASE.log} entries`);
    const parties = await seatAt(tables);
    for (const [kind, route] of Object.entries(ROUTES)) {
      const times = await movesAt(parties, route);
      for (const [user, name] of Object.entries(USERS))
        report.time(`Move ${MOVES[kind]}, ${name}`, only(user, times), { most: 1 });
    }
    const commands = await commandsAt(parties, A_TEST, AN_EVENT);
    report.time("A test and a sitrep event, GM", commands);
    await countWork(report, parties[0]);
  });

export const tenfold = (what) => (report, builds) =>
  using(crowdedAt(builds, BASE, { ...BASE, [what]: 10 * BASE[what] }), async (tables) => {
    report.heading(`Ten times the ${what}`);
    const loads = await inTurn(ROUNDS.loads, tables, (table) => timeLoad(table, {}));
    report.growth("Loading the scene in a new browser, GM", only("load", loads), "ms", 10);
    const parties = await seatAt(tables);
    for (const [kind, route] of Object.entries(ROUTES)) {
      const times = await movesAt(parties, route);
      for (const [user, name] of Object.entries(USERS))
        report.growth(`Move ${MOVES[kind]}, ${name}`, only(user, times), "ms", MOST_GROWTH);
    }
    report.growth("A test and a sitrep event, GM", await commandsAt(parties, A_TEST, AN_EVENT), "ms", MOST_GROWTH);
  });

export const carrying = (report, builds) =>
  using(
    crowdedAt(builds, ...[1, 10].map((times) => ({ ...BASE, carried: true, tokens: times * BASE.tokens }))),
    async (tables) => {
      report.heading(`A carrier's move among ${10 * BASE.tokens} tokens, against ${BASE.tokens}`);
      const parties = await seatAt(tables);
      const times = await movesAt(parties, ROUTES.open);
      const { writes } = await doneDuring(parties[0].gm, () => move(parties[0].player, ROUTES.open[0]));
      if (writes !== 2) throw new Error("The objective did not follow its carrier.");
      for (const [user, name] of Object.entries(USERS))
        report.growth(`The move with the objective's, ${name}`, only(user, times), "ms", MOST_GROWTH);
    },
  );

/** On a small scene, where nothing else hides what the journal costs. */
export const longJournal = (report, builds) =>
  using(crowdedAt(builds, ...JOURNALS.map((journal) => ({ ...SMALL, journal }))), async (tables) => {
    report.heading(`The scene's journal, from ${JOURNALS.join(" to ")} entries`);
    const parties = await seatAt(tables);
    // This window offers the hours worked, which the journal tells of.
    for (const { gm } of parties) await gm.evaluate(() => game.modules.get("dig-in").api.open("works"));
    report.growth("A test, GM", await commandsAt(parties, A_TEST), "ms", MOST_GROWTH);
    for (const [where, actor] of Object.entries({ "with no token here": "Gunner", "with a token here": "Sergeant" })) {
      const update = ({ gm }) => timeActorUpdate(gm, actor);
      await inTurn(ROUNDS.warmUp, parties, update);
      report.growth(
        `An update to an actor ${where}, GM`,
        await inTurn(ROUNDS.moves, parties, update),
        "ms",
        MOST_GROWTH,
      );
    }
  });

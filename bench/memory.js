// Whether a client keeps anything of what is over.
import { openTable } from "../test/browser/harness.js";
import { joinUnseen, move, ROUTES } from "./measure.js";
import { crowded } from "./scene.js";
import { USERS, using } from "./turns.js";

const WARM_UP = 500;
const TIMES = 1000;
const SCENE = { tokens: 30, works: 10, log: 20 };
const WINDOWS = ["builder", "works", "board", "library", "waves", "zones", "blast"];

/** The engine's own tables come and go by about this much. It is 20 bytes each time, which is less than one object. */
const NOISE_KB = 20;

function withSecondScene(world) {
  const [, second] = world.scenes;
  crowded(SCENE)(world);
  world.scenes.push(second);
}

/** The size of all that the page's scripts can reach. Compiled code is left out, as the engine adds to it while it warms up. */
async function heapKb(session) {
  const chunks = [];
  session.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => chunks.push(chunk));
  await session.send("HeapProfiler.takeHeapSnapshot");
  const { snapshot, nodes } = JSON.parse(chunks.join(""));
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  const [type, size] = ["type", "self_size"].map((field) => fields.indexOf(field));
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (!["code", "native"].includes(types[nodes[at + type]])) bytes += nodes[at + size];
  }
  return bytes / 1000;
}

async function held({ page }) {
  const session = await page.context().newCDPSession(page);
  // The table's own Ctrl+Z remembers every move.
  await page.evaluate(() => globalThis.practiceTable.env.history.clear());
  const kB = await heapKb(session);
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  await session.detach();
  return { kB, parts: nodes + jsEventListeners };
}

const openAndClose = (gm, name) =>
  gm.evaluate(async (tool) => {
    const { client } = globalThis.practiceTable;
    game.modules.get("dig-in").api.open(tool);
    const closer = () => document.querySelector(`[data-panel="${tool}"] [data-action=close]`);
    for (let waited = 0; !closer() && waited < 1000; waited++) await new Promise((resolve) => setTimeout(resolve, 1));
    closer().click();
    await client.whenStill();
  }, name);

const view = (client, at) =>
  client.evaluate(async (index) => {
    await game.scenes.contents[index].view();
    await globalThis.practiceTable.client.whenStill();
  }, at);

/** Each ends where it began after an even number of times. */
const DEEDS = {
  "moves into and out of works": {
    users: ["gm", "player"],
    once: ({ player }, at) => move(player, ROUTES.trench[at % 2]),
  },
  "windows opened and closed": { users: ["gm"], once: ({ gm }, at) => openAndClose(gm, WINDOWS[at % WINDOWS.length]) },
  "changes of scene": { users: ["gm"], once: ({ gm }, at) => view(gm, 1 - (at % 2)) },
};

export const memory = (report) =>
  using([() => openTable({ edit: withSecondScene })], async ([table]) => {
    const party = { gm: await joinUnseen(table, "gm"), player: await joinUnseen(table, "alice") };
    for (const [what, { users, once }] of Object.entries(DEEDS)) {
      const heldAfter = async (times) => {
        for (let at = 0; at < times; at++) await once(party, at);
        await table.wait(400);
        return Promise.all(users.map((user) => held(party[user])));
      };
      const before = await heldAfter(WARM_UP);
      const after = await heldAfter(TIMES);
      report.heading(`Growth over ${TIMES} ${what}`);
      for (const [at, user] of users.entries()) {
        const grown = (field) => [after[at][field] - before[at][field]];
        report.line(`The page's heap, ${USERS[user]}`, grown("kB"), "kB", { most: NOISE_KB });
        report.line(`DOM nodes and listeners, ${USERS[user]}`, grown("parts"), "", { most: 0 });
      }
    }
  });

// Measures how the time of a suggestion grows with the builders and with the price of the work.
import { openTable } from "../test/browser/harness.js";
import { joinUnseen } from "./measure.js";
import { squadOf } from "./scene.js";
import { inTurn, only, using } from "./turns.js";

const ROUNDS = 7;
const MOST_GROWTH = 15;
const LONGEST_FREEZE_MS = 250;

/** Each pair of boards differs tenfold in its builders or in its price. Every board has three such works. */
const PAIRS = {
  "Ten times the builders, at 999 DoS": [4, 40].map((builders) => ({ builders, dos: 999 })),
  "Ten times the builders, at 20 DoS": [4, 40].map((builders) => ({ builders, dos: 20 })),
  "Ten times the price, for 16 builders": [30, 300].map((dos) => ({ builders: 16, dos })),
  "Ten times the price, for 40 builders": [100, 999].map((dos) => ({ builders: 40, dos })),
};

async function openBoard(table, dos) {
  const gm = await joinUnseen(table, "gm");
  await gm.evaluate(async (price) => {
    const { api } = game.modules.get("dig-in");
    await api.send(canvas.scene, "setPreparation", { hours: 60 });
    const blueprint = { ...api.rules.BLUEPRINTS.foxhole, name: "Keep", dos: price };
    for (const x of [50, 250, 450])
      await api.send(canvas.scene, "placeWork", {
        name: "Keep",
        plan: { blueprint },
        spot: { x, y: 550, elevation: 0 },
      });
    api.open("board");
  }, dos);
  await table.settle();
  return gm;
}

/** Returns the time from the press until the answer is on screen, and the longest time that the tab was busy. */
async function timeSearch(gm) {
  await gm.table.wait(400);
  const times = await gm.evaluate(async () => {
    const start = performance.now();
    let [latest, freeze] = [start, 0];
    document.querySelector("[data-do=suggest]").click();
    while (!document.querySelector(".dig-in-board [role=status]")) {
      await new Promise((resolve) => setTimeout(resolve));
      freeze = Math.max(freeze, performance.now() - latest);
      latest = performance.now();
    }
    return { total: latest - start, freeze };
  });
  await gm.table.wait(400);
  await gm.evaluate(() => document.querySelector("[data-do=suggest]").click());
  return times;
}

/** Only this checkout is measured, because the release that it is compared with may take minutes. */
export async function growingSuggestion(report, [{ dist }]) {
  report.heading("Suggest, with ten times the builders or the price");
  const freezes = [];
  for (const [label, boards] of Object.entries(PAIRS)) {
    const openers = boards.map(({ builders }) => openTable.bind(null, { edit: squadOf(builders), dist }));
    await using(openers, async (tables) => {
      const gms = await Promise.all(tables.map((table, at) => openBoard(table, boards[at].dos)));
      const samples = await inTurn(ROUNDS, gms, timeSearch);
      report.growth(label, only("total", samples), "ms", MOST_GROWTH);
      freezes.push(...only("freeze", samples).flat());
    });
  }
  report.line("The longest that the tab was busy", [Math.max(...freezes)], "ms", { most: LONGEST_FREEZE_MS });
}

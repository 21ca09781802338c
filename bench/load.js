// Measures the loading of the crowded scene, and what a campaign of many scenes costs.
import { joinTimed, joinUnseen, openVisited, sample, timeActorDeletion, timeActorUpdate, zoomIn } from "./measure.js";
import { BASE, campaignOf, crowded } from "./scene.js";
import { inTurn, MOST_GROWTH, only, ROUNDS, using } from "./turns.js";

const CAMPAIGNS = [20, 200];

/** This build's load may take at most this share of the other build's. */
const MOST_SHARE = 0.5;

/**
 * The GM joins with the chat log open, and then zooms in. Gives the module's milliseconds until all is still after
 * each. `storage` is what the browser remembers from the GM's last visit.
 */
export async function timeLoad(table, storage = table.gmStorage) {
  let stop;
  async function prepare(page) {
    await page.addInitScript((items) => Object.assign(localStorage, items), storage);
    await page.route("**/dig-in/module.js", async (route) => {
      stop = await sample(page);
      await route.continue();
    });
  }
  const gm = await joinUnseen(table, "gm", prepare, "#map");
  // A card is drawn in the frame after it comes on screen.
  await table.wait(100);
  const load = await stop();
  stop = await sample(gm.page);
  await gm.evaluate(zoomIn);
  const zoomed = load + (await stop());
  await gm.leave();
  return { load, zoomed };
}

/** For `using`: a table for each build and each of these edits, which remembers the GM's last visit. */
export const rememberedAt = (builds, ...edits) =>
  builds.flatMap(({ dist }) => edits.map((edit) => () => openVisited(edit, { dist, remembers: true })));

export const loading = (report, builds) =>
  using(rememberedAt(builds, crowded(BASE)), async (tables) => {
    report.heading(`Loading ${BASE.tokens} tokens, ${BASE.works} works and three logs of ${BASE.log} entries, GM`);
    const loads = await inTurn(ROUNDS.loads, tables, timeLoad);
    report.share("Loading the scene", only("load", loads), MOST_SHARE);
    report.time("Loading it and zooming in", only("zoomed", loads));
    const firstLoads = await inTurn(ROUNDS.loads, tables, (table) => timeLoad(table, {}));
    report.time("Loading it in a browser that has never been here", only("load", firstLoads));
  });

export const campaign = (report, builds) =>
  using(rememberedAt(builds, ...CAMPAIGNS.map(campaignOf)), async (tables) => {
    report.heading(`A world of ${CAMPAIGNS[1]} scenes in use, against one of ${CAMPAIGNS[0]}, GM`);
    report.growth("Loading it", only("load", await inTurn(ROUNDS.loads, tables, timeLoad)), "ms", MOST_GROWTH);
    const gms = [];
    for (const table of tables) gms.push(await joinTimed(table, "gm"));
    const deeds = {
      "An update to an actor with a token on every scene": (gm) => timeActorUpdate(gm, "Sergeant"),
      "An actor's deletion": timeActorDeletion,
    };
    for (const [label, measure] of Object.entries(deeds)) {
      await inTurn(ROUNDS.warmUp, gms, measure);
      report.growth(label, await inTurn(ROUNDS.moves, gms, measure), "ms", MOST_GROWTH);
    }
  });

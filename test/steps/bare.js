// Steps and readings for a table without its shell, which is much quicker to set up.
import { expect } from "vitest";
import { createTable, viewOf } from "../table/headless/bare-table.js";
import { idFor, seedWorld } from "../table/store/seed.js";
import system from "../table/systems/generic.js";
import { flagsOf } from "./stored-world.js";

/** Returns the centre of a space of the square grid. */
export const spotOf = (i, j) => ({ x: 100 * j + 50, y: 100 * i + 50, elevation: 0 });

/** Seats the GM and these other users. `edit` may change the world first. */
export async function openBareTable({ edit, logins = [], tableOptions, ...options } = {}) {
  const world = seedWorld(system, options);
  edit?.(world);
  const table = createTable(world, tableOptions);
  const [gm, ...others] = await table.seat("gm", ...logins);
  /** Waits for something that a tab does, and for all that follows from it. */
  async function run(done) {
    const { id, code, message } = await table.outcome(Promise.resolve(done));
    expect(code ?? message).toBeUndefined();
    return id;
  }
  const token = (name) => gm.scene.tokens.get(idFor(name));
  const order = (name, args) => run(gm.send(name, args));
  const steps = {
    run,
    token,
    order,
    stand: (name, i, j, more) =>
      run(token(name).update({ x: 100 * j, y: 100 * i, ...more }, { constrainOptions: { ignoreWalls: true } })),
    placeWork: (plan, i, j, more) =>
      order("placeWork", { name: "Work", plan, spot: spotOf(i, j), finished: true, ...more }),
    async makeCombat(names, data = { round: 1, turn: 0 }) {
      const combat = await run(gm.Combat.create({ active: true, ...data }));
      const combatants = names.map((name) => ({
        tokenId: idFor(name),
        sceneId: gm.scene.id,
        actorId: token(name).actorId,
      }));
      await run(combat.createEmbeddedDocuments("Combatant", combatants));
      return combat;
    },
    /** Starts a sitrep for four PCs in a new combat, and returns the combat. */
    async start(mode, fighters = ["Sergeant"], round = 1) {
      await order("briefSitrep", { changes: { mode } });
      const combat = await steps.makeCombat(fighters, { round, turn: 0 });
      await order("startSitrep", { pcs: 4, combat: combat.id });
      return combat;
    },
    /** Starts a Transport with the crate in space (6, 3), and the extraction zone to the west of it. */
    async startTransport(fighters) {
      const crate = await order("placeObjective", { name: "Crate", spot: spotOf(6, 3) });
      await order("placeZone", { role: "extraction", spot: spotOf(0, 0), columns: 3, rows: 10 });
      return { crate, combat: await steps.start("transport", fighters) };
    },
    defeat: (name) => run(token(name).actor.toggleStatusEffect("dead")),
    sitrep: () => gm.api.sitrepOf(gm.scene),
    works: () => gm.api.worksOf(gm.scene),
    /** Lists the facts of the cards in the chat, in order, with the `state` and `whisper` of each. */
    cards: () =>
      world.messages
        .toSorted((a, b) => a.timestamp - b.timestamp)
        .map((message) => ({
          ...JSON.parse(flagsOf(message).card.facts),
          state: flagsOf(message).card.state,
          whisper: message.whisper,
        })),
  };
  return { table, world, gm, others, ...steps };
}

/** Returns every figure, token, piece of the map and live card. */
export function snapshotOf({ world, gm, cards }) {
  const [{ tokens, regions, tiles, walls }] = world.scenes;
  const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
  return {
    ...viewOf(gm),
    zones: gm.api.zonesOf(gm.scene),
    library: gm.api.library(),
    tokens: tokens.map(({ name, x, y, elevation, hidden, actorId }) => ({ name, x, y, elevation, hidden, actorId })),
    sheets: gm.scene.tokens.map(({ actor }) => ({ ...actor?.system })),
    regions: sorted(regions.map(({ name, shapes }) => ({ name, shapes }))),
    tiles: sorted(tiles.map(({ x, y, hidden, texture }) => ({ x, y, hidden, texture }))),
    walls: walls.map(({ c, sight, move, ds }) => [c, sight, move, ds].join()).sort(),
    owners: world.actors.map(({ ownership }) => Object.entries(ownership).filter(([, level]) => level > 0)),
    combatants: world.combats.map(({ combatants }) => combatants.map(({ tokenId, hidden }) => [tokenId, hidden])),
    cards: sorted(cards().filter(({ state }) => state !== "withdrawn")),
  };
}

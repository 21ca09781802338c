// These checks play zones, carrying, waves and the debrief, using the commands that the windows send.
import { saveDebrief } from "../../cards/sitrep/save-debrief.js";
import { send } from "../../commands/transport/send.js";
import { listCombatants } from "../../foundry/combats.js";
import { idOf } from "../../foundry/ids.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { getBoxCentre, type Point } from "../../geometry/plane.js";
import type { Mode } from "../../rules/sitrep/presets.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import { panTo } from "../../ui/framework/viewport.js";
import { ZonesPage } from "../../ui/sitrep/setup/zones-page.js";
import { expect, expectSoon } from "../expect.js";
import type { Checks, Fixture } from "../fixture.js";
import {
  addObjective,
  addToken,
  addWall,
  getCellCentre,
  getCellCorner,
  getCellSpot,
  GRID_SIZE,
  walkToken,
} from "../pieces.js";

export async function startSitrepInCombat(
  fixture: Fixture,
  scene: Scene,
  mode: Mode,
  fighters: TokenDocument[],
): Promise<Combat> {
  const combat = await fixture.createCombat(scene, fighters);
  await combat.startCombat();
  await send(scene, "newSitrep", { briefing: { mode } });
  await send(scene, "startSitrep", { pcs: 1, combat: idOf(combat) });
  return combat;
}

/** Adds a wall to the scene in view and returns that scene. Walls block movement only on a scene that is in view. */
async function viewSceneWithWall(fixture: Fixture, from: Point, to: Point): Promise<Scene> {
  const scene = await fixture.viewSharedScene();
  const wall = await addWall(scene, from, to);
  fixture.addCleanup(() => wall.delete());
  fixture.addCleanup(() => findInPlay(scene) && send(scene, "resetSitrep", {}));
  return scene;
}

export const zoneChecks: Checks = {
  async zones(fixture) {
    const scene = await fixture.createScene();
    const zone = await send(scene, "placeZone", { role: "control", spot: getCellSpot(8, 8), columns: 2, rows: 2 });
    await send(scene, "moveZone", { zone, spot: getCellCentre(4, 4) });
    const token = await addToken(scene, 5, 5);
    const combat = await startSitrepInCombat(fixture, scene, "core-control", [token]);
    // The round is set directly, because Next Round would also advance the world clock.
    await combat.update({ round: 2 });
    await walkToken(token, 1, 1);
    const read = (): Record<string, unknown> => ({
      record: findInPlay(scene)?.run.records.get(1)?.zones,
      score: findInPlay(scene)?.state.score,
    });
    await expectSoon(read, { record: { [zone]: { pc: 1, npc: 0 } }, score: 2 });
  },

  async zoneHandles(fixture) {
    const scene = await fixture.viewSharedScene();
    await send(scene, "placeZone", { role: "ingress", spot: getCellSpot(9, 5), columns: 2, rows: 2 });
    await panTo(scene, getCellCorner(10, 6));
    const zones = await new ZonesPage(scene).show();
    fixture.addCleanup(() => zones.close());
    const read = (): Record<string, unknown> => {
      const handle = document.querySelector('[data-handle="move"]');
      const { x, y } = handle ? getBoxCentre(handle.getBoundingClientRect()) : { x: 0, y: 0 };
      const under = document
        .elementsFromPoint(x, y)
        .find((element) => !element.closest(".application, #notifications"));
      return { "takes a press": !!handle?.contains(under ?? null) };
    };
    await expectSoon(read, { "takes a press": true });
  },

  async carrying(fixture) {
    const scene = await viewSceneWithWall(fixture, getCellCorner(4, 5), getCellCorner(4, 6));
    const load = await addObjective(scene, getCellCentre(2, 5));
    await send(scene, "placeZone", { role: "extraction", spot: getCellSpot(6, 4), columns: 1, rows: 1 });
    const token = await addToken(scene, 2, 4);
    await startSitrepInCombat(fixture, scene, "transport", [token]);
    await send(scene, "handle", { token: idOf(token) });
    await walkToken(token, 6, 4);
    await expectSoon(() => ({ x: getTokenPlacement(load).x }), { x: 6 * GRID_SIZE });
    const event = await send(scene, "extract", { token: idOf(token) });
    const read = (): Record<string, unknown> => ({ hidden: [token.hidden, load.hidden] });
    await expectSoon(read, { hidden: [true, true] });
    await send(scene, "undoEvent", { event });
    await expectSoon(read, { hidden: [false, false] });
  },

  async waves(fixture) {
    const scene = await viewSceneWithWall(fixture, getCellCorner(10, 0), getCellCorner(10, 12));
    await addObjective(scene, getCellCentre(1, 1));
    const zone = await send(scene, "placeZone", { role: "ingress", spot: getCellSpot(5, 5), columns: 1, rows: 1 });
    const token = await addToken(scene, 15, 5, { disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE });
    const combat = await startSitrepInCombat(fixture, scene, "fortify", [await addToken(scene, 2, 2)]);
    const wave = await send(scene, "setWave", { zone, tokens: [idOf(token)] });
    const read = (): Record<string, unknown> => ({
      x: getTokenPlacement(token).x,
      hidden: token.hidden,
      combatants: listCombatants(combat, [token]).map((combatant) => combatant.token === token),
    });
    await send(scene, "sendWave", { wave });
    await expectSoon(read, { x: 5 * GRID_SIZE, hidden: false, combatants: [true] });
    await send(scene, "recallWave", { wave });
    await expectSoon(read, { x: 15 * GRID_SIZE, hidden: true, combatants: [] });
  },

  async debrief(fixture) {
    const scene = await fixture.createScene();
    const created = fixture.recordHookCalls("createJournalEntry");
    const listDebriefs = (): JournalEntry[] =>
      created.map(([entry]) => entry).filter(({ name }) => name.includes(scene.name));
    fixture.addCleanup(() => Promise.all(listDebriefs().map((entry) => entry.delete())));
    const marks = { score: 1, threshold: 1, pcs: 1 };
    const facts = { kind: "closing", outcome: "draw", ranDry: false, stakes: "", marks } as const;
    await saveDebrief(scene, { ...facts, rounds: [{ round: 1, points: 1 }], events: [] }, idOf(scene));
    const pages = listDebriefs().flatMap(({ pages: all }) => all.contents);
    expect({ tables: pages.map(({ text }) => text.content?.includes("<table")) }, { tables: [true] });
  },
};

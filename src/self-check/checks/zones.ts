// These checks play sitreps with zones, using the commands that the windows send.
import { send } from "../../commands/transport/send.js";
import { idOf } from "../../foundry/ids.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { getBoxCentre } from "../../geometry/plane.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import { panTo } from "../../ui/framework/viewport.js";
import { ZonesPage } from "../../ui/sitrep/setup/zones-page.js";
import { expectSoon } from "../expect.js";
import type { Checks } from "../fixture.js";
import {
  addObjective,
  addToken,
  addWall,
  findElementUnderWindows,
  getCellCentre,
  getCellCorner,
  getCellSpot,
  GRID_SIZE,
  walkToken,
} from "../pieces.js";

export const zoneChecks: Checks = {
  async zones(fixture) {
    const scene = await fixture.createScene();
    const zone = await send(scene, "placeZone", { role: "control", spot: getCellSpot(8, 8), columns: 2, rows: 2 });
    await send(scene, "moveZone", { zone, spot: getCellCentre(4, 4) });
    const token = await addToken(scene, 5, 5);
    const combat = await fixture.startSitrepInCombat(scene, "core-control", [token]);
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
      const under = handle && findElementUnderWindows(getBoxCentre(handle.getBoundingClientRect()));
      return { "takes a press": !!handle?.contains(under ?? null) };
    };
    await expectSoon(read, { "takes a press": true });
  },

  async carrying(fixture) {
    const scene = await fixture.viewSharedScene();
    await addWall(scene, getCellCorner(4, 5), getCellCorner(4, 6));
    const load = await addObjective(scene, getCellCentre(2, 5));
    await send(scene, "placeZone", { role: "extraction", spot: getCellSpot(6, 4), columns: 1, rows: 1 });
    const token = await addToken(scene, 2, 4);
    await fixture.startSitrepInCombat(scene, "transport", [token]);
    await send(scene, "handle", { token: idOf(token) });
    await walkToken(token, 6, 4);
    await expectSoon(() => ({ x: getTokenPlacement(load).x }), { x: 6 * GRID_SIZE });
    const event = await send(scene, "extract", { token: idOf(token) });
    const read = (): Record<string, unknown> => ({ hidden: [token.hidden, load.hidden] });
    await expectSoon(read, { hidden: [true, true] });
    await send(scene, "undoEvent", { event });
    await expectSoon(read, { hidden: [false, false] });
  },
};

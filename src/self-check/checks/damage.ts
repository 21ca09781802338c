// These checks land a blast and fire a volley, in any game system. The trial `applyDamage` puts damage on a sheet.
import { send } from "../../commands/transport/send.js";
import { readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { expectSoon } from "../expect.js";
import type { Checks, Fixture } from "../fixture.js";
import { addToken, getCellSpot } from "../pieces.js";

/** Returns a function that reads the table of the scene's latest card, as Foundry last drew it for this GM. */
function watchDamageRows(fixture: Fixture, scene: Scene): () => { who?: string; damage?: string }[] {
  const renders = fixture.recordHookCalls("renderChatMessageHTML");
  const isSceneCard = (message: ChatMessage): boolean =>
    game.messages.has(idOf(message)) && readFlag(message, "card")?.scene === scene.id;
  return () => {
    const html = renders.findLast(([message]) => isSceneCard(message))?.[1];
    return [...(html?.querySelectorAll(".dig-in-blast-card tbody tr") ?? [])].map((row) => ({
      who: /\w+/.exec(row.querySelector("th")?.textContent ?? "")?.[0],
      damage: row.querySelector("td b")?.textContent,
    }));
  };
}

export const damageChecks: Checks = {
  async blast(fixture) {
    const scene = await fixture.createScene();
    const readRows = watchDamageRows(fixture, scene);
    await addToken(scene, 5, 4, { name: "Near" });
    await addToken(scene, 9, 4, { name: "Far" });
    const blast = await send(scene, "landBlast", { spot: getCellSpot(4, 4), radius: 1, damage: "10d1 + 3" });
    await expectSoon(() => ({ rows: readRows() }), { rows: [{ who: "Near", damage: "13" }] });
    await send(scene, "undoBlast", { blast });
    await expectSoon(() => ({ "rows after Undo": readRows() }), { "rows after Undo": [] });
  },

  // The dice are real, and any attack can miss, so the row's damage is not compared.
  async volley(fixture) {
    const scene = await fixture.createScene();
    const readRows = watchDamageRows(fixture, scene);
    const attacker = await addToken(scene, 9, 4, { disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE });
    const target = await addToken(scene, 5, 4, { name: "Target" });
    const volley = await send(scene, "volley", {
      attackers: [idOf(attacker)],
      targets: [idOf(target)],
      weapon: { toHit: 50, damage: "1d6" },
      defence: 10,
    });
    await expectSoon(() => ({ rows: readRows().map(({ who }) => who) }), { rows: ["Target"] });
    await send(scene, "undoVolley", { volley });
    await expectSoon(() => ({ "rows after Undo": readRows() }), { "rows after Undo": [] });
  },
};

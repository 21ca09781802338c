// This check covers the calls with which a defence is laid, and a played scene is put back.
import { send } from "../../commands/transport/send.js";
import { idOf } from "../../foundry/ids.js";
import { hasDefeatedStatus } from "../../foundry/tokens.js";
import { computeBounds, containsPoint, getBoxCentre } from "../../geometry/plane.js";
import { listZones } from "../../state/sitrep/zones.js";
import { findWork } from "../../state/works/works.js";
import { outlineOf } from "../../ui/ready-made/ready-made.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addToken, addWork } from "../pieces.js";

export const defenceChecks: Checks = {
  async playAgain(fixture) {
    const scene = await fixture.createScene();
    const rings = [outlineOf([1, 1], [5, 5]), outlineOf([3, 3], [3, 3])].flat();
    const zones = [{ name: "Ring", role: "ingress" as const, rings }];
    const map = { grid: "square", columns: 6, rows: 6 } as const;
    await send(scene, "importDefence", { defence: { name: scene.name, map, zones, sitrep: { mode: "last-stand" } } });
    const outline = listZones(scene)[0]?.outline ?? [];
    const hole = getBoxCentre(computeBounds(outline.flat()));
    expect({ rings: outline.length, hole: containsPoint(outline, hole) }, { rings: 2, hole: false });

    const actor = await fixture.createActor();
    const token = await addToken(scene, 0, 0, { actorId: actor.id, actorLink: false });
    const work = await addWork(scene, { blueprint: "foxhole" }, 1, 0);
    await send(scene, "startSitrep", { pcs: 1 });
    await token.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active: true });
    await send(scene, "demolishWork", { work });
    await expectSoon(() => ({ demolished: !scene.regions.has(work) }), { demolished: true });

    await send(scene, "playAgain", {});
    const remade = requireValue("Token", scene.tokens.get(idOf(token)));
    expect(
      { defeated: hasDefeatedStatus(remade), work: !!findWork(scene, work)?.built },
      { defeated: false, work: true },
    );
  },
};

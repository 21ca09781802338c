// These checks make the scene of a ready-made defence, lay a defence, and put a played scene back.
import { send } from "../../commands/transport/send.js";
import { hasFlag } from "../../foundry/flags.js";
import { getGridKind } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { hasDefeatedStatus, isObjective } from "../../foundry/tokens.js";
import { computeBounds, containsPoint, getBoxCentre } from "../../geometry/plane.js";
import { listZones } from "../../state/sitrep/zones.js";
import { findWork, listWorks } from "../../state/works/works.js";
import { callMethod, hasMethod } from "../../systems/untyped.js";
import { closePanels } from "../../ui/framework/panel-window.js";
import { isSceneDrawn } from "../../ui/framework/viewport.js";
import { createReadyMadeScene } from "../../ui/ready-made/create-scene.js";
import { CANNON } from "../../ui/ready-made/defences/cannon.js";
import { outlineOf } from "../../ui/ready-made/ready-made.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addToken, addWork } from "../pieces.js";
import { buildScratchFlags } from "../scratch.js";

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

  async sample(fixture) {
    const sharedScene = await fixture.viewSharedScene();
    const creates = fixture.recordHookCalls("createScene");
    const tearDowns = fixture.recordHookCalls("canvasTearDown");
    // The scene is flagged as it is made, so that the next run deletes it if this page is closed meanwhile.
    fixture.on("preCreateScene", (draft: Scene) => {
      if (hasFlag(draft, "sample")) callMethod(draft, "updateSource", buildScratchFlags());
    });
    const findSample = (): Scene | undefined => creates.find(([created]) => hasFlag(created, "sample"))?.[0];
    // The scene is taken out of view before it is deleted, because Foundry refuses to show a scene while it is still
    // tearing down the previous one.
    fixture.addCleanup(() => sharedScene.view());
    // The flags are written again, so that the scene is deleted even if Foundry dropped them.
    fixture.addCleanup(() => findSample()?.update(buildScratchFlags()));
    await createReadyMadeScene(CANNON, { squad: 2, actors: {}, activates: false });
    const scene = requireValue("Scene.create", findSample());
    fixture.addCleanup(() => closePanels(scene, "board"));
    const ground = scene.tiles.find((tile) => !hasFlag(tile, "part"));
    const read = (): Record<string, unknown> => {
      const { x, y, width, height } = ground?.object?.bounds ?? {};
      return {
        drawn: isSceneDrawn(scene),
        canvasTearDown: tearDowns.length > 0,
        ground: [x, y, width, height],
        undrawn: scene.tokens.filter(({ object }) => !object).length,
        grid: getGridKind(scene),
        filled: [listWorks(scene).length > 0, scene.tokens.some(isObjective)],
      };
    };
    const { sceneWidth, sceneHeight } = scene.dimensions;
    await expectSoon(read, {
      drawn: true,
      canvasTearDown: true,
      ground: [0, 0, sceneWidth, sceneHeight],
      undrawn: 0,
      grid: "hex-rows",
      filled: [true, true],
    });
  },

  // No scene is activated here, because that would pull the players to it.
  async activation(fixture) {
    const readActiveScene = (): string | undefined => game.scenes.active?.id ?? undefined;
    const before = readActiveScene();
    const scene = await fixture.createScene();
    expect(
      { "Scene#activate": hasMethod(scene, "activate"), active: scene.active, "scenes.active": readActiveScene() },
      { "Scene#activate": true, active: false, "scenes.active": before },
    );
  },
};

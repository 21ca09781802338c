// These checks play a sitrep, using the commands that the windows send and the rounds of a real Combat.
import { send } from "../../commands/transport/send.js";
import { hasFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isObjective } from "../../foundry/tokens.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { worksOf } from "../../state/works/works.js";
import { openPanels } from "../../ui/framework/panel.js";
import { isDrawn } from "../../ui/framework/viewport.js";
import { makeSample } from "../../ui/sample/sample-scene.js";
import type { Bench, Checks } from "../bench.js";
import { expect, expectSoon, need } from "../expect.js";
import { addObjective, addToken, cardsOn, middle } from "../pieces.js";
import { scratchFlags } from "../scratch.js";

const needInPlay = (scene: Scene): SitrepInPlay => need("sitrep", inPlayOn(scene));

interface Fight {
  combat: Combat;
  pc: string;
  npc: string;
  /** Both tokens stand next to the `shared` objective. Only the NPC stands next to the `exposed` one. */
  shared: string;
  exposed: string;
}

/**
 * Starts a Fortify sitrep for two PCs, so that 4 points win. The sitrep starts first, and attaches itself to the combat
 * when that begins.
 */
async function begin(fixture: Bench, scene: Scene): Promise<Fight> {
  const shared = idOf(await addObjective(scene, middle(4, 4)));
  const exposed = idOf(await addObjective(scene, middle(6, 4)));
  const pc = await addToken(scene, 3, 4);
  const npc = await addToken(scene, 5, 4, { disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE });
  await send(scene, "newSitrep", { briefing: { mode: "fortify", duration: "medium" } });
  await send(scene, "startSitrep", { pcs: 2 });
  const combat = await fixture.combat(scene, [pc, npc]);
  await combat.startCombat();
  await expectSoon(() => ({ combat: needInPlay(scene).combat?.id }), { combat: combat.id });
  return { combat, pc: idOf(pc), npc: idOf(npc), shared, exposed };
}

export const sitreps: Checks = {
  async contest(fixture) {
    const scene = await fixture.scene();
    const { pc, npc, shared, exposed } = await begin(fixture, scene);
    const request = await send(scene, "interact", { token: npc, objective: shared });
    expect(
      {
        waiting: needInPlay(scene).run.contests.get(request)?.waiting.toSorted(),
        held: needInPlay(scene).state.held.length,
      },
      { waiting: [pc, npc].sort(), held: 2 },
    );
    for (const [token, roll] of [[npc, 11] as const, [pc, 91] as const]) {
      await send(scene, "answerRequest", { request, token, check: { dice: "d100", roll, target: 50, bonus: 0 } });
    }
    await expectSoon(
      () => ({ held: needInPlay(scene).state.held, cards: cardsOn(scene, ".dig-in-interact-card .dig-in-won").length }),
      { held: [exposed], cards: 1 },
    );
  },

  async rounds(fixture) {
    const scene = await fixture.scene();
    const { combat, npc, exposed } = await begin(fixture, scene);
    const read = (): Record<string, unknown> => ({
      score: needInPlay(scene).state.score,
      outcome: needInPlay(scene).state.outcome,
      cards: [".dig-in-round-card", ".dig-in-closing-card"].map((kind) => cardsOn(scene, kind).length),
    });
    // The round is set directly, because Next Round would also advance the world clock.
    await combat.update({ round: 2 });
    await expectSoon(read, { score: 2, outcome: null, cards: [1, 0] });
    await send(scene, "interact", { token: npc, objective: exposed });
    await combat.update({ round: 4 });
    await expectSoon(read, { score: 4, outcome: "total-victory", cards: [3, 1] });
    await combat.update({ round: 3 });
    await expectSoon(read, { score: 3, outcome: null, cards: [2, 0] });
  },

  async scoreboard(fixture) {
    const scene = await fixture.stage();
    fixture.afterwards(() => inPlayOn(scene) && send(scene, "resetSitrep", {}));
    const { combat, npc, shared, exposed } = await begin(fixture, scene);
    await send(scene, "interact", { token: npc, objective: exposed });
    const hasMarker = (id: string, control: string): boolean =>
      !!document.querySelector(`[data-token="${id}"] .dig-in-${control}`);
    const read = (): Record<string, unknown> => ({
      scoreboard: openPanels().some(({ layout, rendered }) => layout.scene === scene && rendered),
      markers: [hasMarker(shared, "held"), hasMarker(exposed, "lost")],
      // The tracker may still be showing one of the world's own combats, which counts as a pass.
      tracker: ui.combat.viewed !== combat || !!document.querySelector(".dig-in-tracker"),
    });
    await expectSoon(read, { scoreboard: true, markers: [true, true], tracker: true });
  },

  async sample(fixture) {
    const stage = await fixture.stage();
    const creates = fixture.hear("createScene");
    const tearDowns = fixture.hear("canvasTearDown");
    const findSample = (): Scene | undefined => creates.find(([created]) => hasFlag(created, "sample"))?.[0];
    // The sample is taken out of view before it is deleted, because Foundry refuses to show a scene while it is still
    // tearing down the previous one.
    fixture.afterwards(() => stage.view());
    fixture.afterwards(() => findSample()?.update(scratchFlags()));
    await makeSample();
    const scene = need("Scene.create", findSample());
    const ground = scene.tiles.find((tile) => !hasFlag(tile, "part"));
    const read = (): Record<string, unknown> => {
      const { x, y, width, height } = ground?.object?.bounds ?? {};
      return {
        drawn: isDrawn(scene),
        canvasTearDown: tearDowns.length > 0,
        ground: [x, y, width, height],
        undrawn: scene.tokens.filter(({ object }) => !object).length,
        filled: [worksOf(scene).length > 0, scene.tokens.some(isObjective)],
      };
    };
    const { sceneWidth, sceneHeight } = scene.dimensions;
    await expectSoon(read, {
      drawn: true,
      canvasTearDown: true,
      ground: [0, 0, sceneWidth, sceneHeight],
      undrawn: 0,
      filled: [true, true],
    });
  },
};

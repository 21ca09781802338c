// These checks play a sitrep, using the commands that the windows send and the rounds of a real Combat.
import { saveDebrief } from "../../cards/sitrep/save-debrief.js";
import { send } from "../../commands/transport/send.js";
import { idOf } from "../../foundry/ids.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { listOpenPanels } from "../../ui/framework/panel-window.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import type { Checks, Fixture } from "../fixture.js";
import { addObjective, addToken, getCellCentre, queryCards } from "../pieces.js";

const requireStartedSitrep = (scene: Scene): SitrepInPlay => requireValue("sitrep", findInPlay(scene));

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
async function startFortify(fixture: Fixture, scene: Scene): Promise<Fight> {
  const shared = idOf(await addObjective(scene, getCellCentre(4, 4)));
  const exposed = idOf(await addObjective(scene, getCellCentre(6, 4)));
  const pc = await addToken(scene, 3, 4);
  const npc = await addToken(scene, 5, 4, { disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE });
  await send(scene, "newSitrep", { briefing: { mode: "fortify", duration: "medium" } });
  await send(scene, "startSitrep", { pcs: 2 });
  const combat = await fixture.createCombat(scene, [pc, npc]);
  await combat.startCombat();
  await expectSoon(() => ({ combat: requireStartedSitrep(scene).combat?.id }), { combat: combat.id });
  return { combat, pc: idOf(pc), npc: idOf(npc), shared, exposed };
}

export const sitrepChecks: Checks = {
  async contest(fixture) {
    const scene = await fixture.createScene();
    const { pc, npc, shared, exposed } = await startFortify(fixture, scene);
    const request = await send(scene, "interact", { token: npc, objective: shared });
    expect(
      {
        waiting: requireStartedSitrep(scene).run.contests.get(request)?.waiting.toSorted(),
        held: requireStartedSitrep(scene).state.held.length,
      },
      { waiting: [pc, npc].sort(), held: 2 },
    );
    for (const [token, roll] of [[npc, 11] as const, [pc, 91] as const]) {
      await send(scene, "answerRequest", { request, token, check: { dice: "d100", roll, target: 50, bonus: 0 } });
    }
    await expectSoon(
      () => ({
        held: requireStartedSitrep(scene).state.held,
        cards: queryCards(scene, ".dig-in-interact-card .dig-in-won").length,
      }),
      { held: [exposed], cards: 1 },
    );
  },

  async rounds(fixture) {
    const scene = await fixture.createScene();
    const { combat, npc, exposed } = await startFortify(fixture, scene);
    const read = (): Record<string, unknown> => ({
      score: requireStartedSitrep(scene).state.score,
      outcome: requireStartedSitrep(scene).state.outcome,
      cards: [".dig-in-round-card", ".dig-in-closing-card"].map((kind) => queryCards(scene, kind).length),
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
    const scene = await fixture.viewSharedScene();
    const { combat, npc, shared, exposed } = await startFortify(fixture, scene);
    await send(scene, "interact", { token: npc, objective: exposed });
    const hasMarker = (id: string, control: string): boolean =>
      !!document.querySelector(`[data-token="${id}"] .dig-in-${control}`);
    const read = (): Record<string, unknown> => ({
      scoreboard: listOpenPanels().some(
        ({ layout, element }) => layout.key === "scoreboard" && layout.scene === scene && element.isConnected,
      ),
      markers: [hasMarker(shared, "held"), hasMarker(exposed, "lost")],
      // The tracker may still be showing one of the world's own combats, which counts as a pass.
      tracker: ui.combat.viewed !== combat || !!document.querySelector(".dig-in-tracker"),
    });
    await expectSoon(read, { scoreboard: true, markers: [true, true], tracker: true });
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

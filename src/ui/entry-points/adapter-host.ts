// What Dig In does for a game system's attacks and re-rolls.
import * as v from "valibot";
import { send } from "../../commands/transport/send.js";
import { openJob } from "../../storage/works/fold.js";
import type { AdapterHost } from "../../systems/adapter.js";
import { hasFailed } from "../../systems/guard.js";
import { activeAdapter } from "../../systems/system.js";
import { coverOf, coversOf, hitOn } from "../../state/works/cover.js";
import { idOf } from "../../foundry/flags.js";
import { notify, t } from "../../foundry/i18n.js";
import { workById } from "../../state/works/works.js";
import { attempt, withWindows } from "../framework/try-or-warn.js";
import { sourceText } from "../works/fighting/cover-text.js";
import { selectedTokens } from "../framework/viewport.js";

/** Names a test for the system that may re-roll it. */
export const referenceTo = (scene: Scene, work: string, test: string): string => [idOf(scene), work, test].join(":");

const Reference = v.tuple([v.string(), v.string(), v.string()]);

const WAIT_FOR_WEAR_MS = 3000;

export const host: AdapterHost = {
  shelterOf(target, attacker) {
    const cover = coverOf(target, attacker);
    return cover && { cover: cover.cover, concealment: cover.concealment, source: sourceText(cover) };
  },

  async absorb(target, shot) {
    const cover = coverOf(target);
    if (!cover) return { ...shot, stopped: 0 };
    const hit = { ...shot, kind: "ranged" } as const;
    const result = hitOn(cover, hit);
    // The next hit should meet this one's wear, but the system's damage goes on even if no GM answers.
    const stored = attempt(() => send(cover.work.scene, "takeHit", { token: idOf(target), hit }));
    await Promise.race([stored, new Promise((resolve) => setTimeout(resolve, WAIT_FOR_WEAR_MS))]);
    return result;
  },

  attacking(attacker) {
    if (coversOf(attacker).some(({ canShoot }) => !canShoot))
      notify("warn", t("Cover.duckedAttack", { name: attacker.name }));
  },

  rerolled(reference, check) {
    const parts = reference.split(":");
    if (!v.is(Reference, parts)) return;
    const [sceneId, work, test] = parts;
    const scene = game.scenes.get(sceneId);
    if (!scene) return;
    // The system knows nothing of a bonus that was stated for the test, which outlasts a re-roll.
    const site = workById(scene, work);
    const bonus = (site && openJob(site)?.tests.find(({ id }) => id === test))?.check.bonus ?? check.bonus;
    withWindows(({ order }) => order(scene, "amendTest", { work, test, check: { ...check, bonus } }));
  },
};

/** Where no adapter reports attacks, taking aim is the only sign of one. */
export function warnDuckedAttackers(): void {
  Hooks.on("targetToken", (user, { document: target }, targeted) => {
    const isReported = activeAdapter()?.install && !hasFailed("attack") && !hasFailed("load");
    if (user !== game.user || !targeted || !target.parent || isReported) return;
    for (const attacker of selectedTokens(target.parent)) if (attacker !== target) host.attacking(attacker);
  });
}

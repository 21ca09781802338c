// What Dig In does for a game system's attacks and re-rolls.
import { send } from "../../commands/transport/send.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { notify } from "../../foundry/interface/notifications.js";
import { createQueue, waitAtMost } from "../../foundry/queue.js";
import type { Hit } from "../../rules/works/hits.js";
import { onChange } from "../../state/changes.js";
import type { Origin } from "../../state/fighting/flanking.js";
import { coverChoices, hasWalls, seenCover } from "../../state/seen/cover.js";
import { nameOf } from "../../state/seen/names.js";
import { knownWork, seesAnyWorks } from "../../state/seen/works.js";
import { judgeShot } from "../../state/works/cover.js";
import { openJob } from "../../storage/works/record.js";
import type { Absorbed, AdapterHost } from "../../systems/adapter.js";
import { system } from "../../systems/system.js";
import { sourceText } from "../fighting/cover-text.js";
import { order } from "../framework/order.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { selectedTokens } from "../framework/viewport.js";
import { testReferredTo } from "../works/building/test-reference.js";

const WAIT_FOR_WEAR_MS = 3000;

async function absorbNow(target: TokenDocument, shot: Omit<Hit, "kind">, origin?: Origin): Promise<Absorbed> {
  const scene = target.parent;
  const judged = judgeShot(target, shot, origin);
  if (!scene || !judged) return { ...shot, stopped: 0 };
  const { result, ...hit } = judged;
  // The next hit should meet this one's wear, but the system's damage goes on even if no GM answers.
  const stored = tryOrWarn(() => send(scene, "takeHit", { token: idOf(target), ...hit }));
  await waitAtMost(WAIT_FOR_WEAR_MS, stored);
  return result;
}

/** A system may damage several tokens at once, and they may share an Ablative layer. */
const oneHitAtATime = createQueue();

export const adapterHost: AdapterHost = {
  shelterOf(target, origin) {
    const seen = seenCover(target, origin);
    if (!seen) return null;
    const { cover, concealment, directional } = seen;
    return { cover, concealment, source: sourceText(seen), ...(directional && { directional }) };
  },

  absorb: (target, shot, origin) => oneHitAtATime.enqueue(() => absorbNow(target, shot, origin)),

  attacking(attacker) {
    if (coverChoices(attacker)?.canShoot === false) notify("warn", t("Cover.duckedAttack", { name: nameOf(attacker) }));
  },

  seesWorks: () => !!canvas.scene && seesAnyWorks(canvas.scene),

  onWorksChanged(listener) {
    onChange(({ kind, scene }) => {
      if (kind === "works" && scene === canvas.scene) listener();
    });
  },

  onCoverChanged(listener) {
    onChange(({ kind, scene }) => {
      if ((kind === "works" || kind === "occupants") && scene === canvas.scene) listener();
    });
    Hooks.on("updateToken", ({ parent }) => {
      if (parent && parent === canvas.scene && hasWalls(parent)) listener();
    });
  },

  rerolled(reference, check) {
    const referred = testReferredTo(reference);
    if (!referred) return;
    const { scene, work, test } = referred;
    // The system knows nothing of a bonus that was stated for the test, which outlasts a re-roll.
    const site = knownWork(scene, work);
    const bonus = (site && openJob(site)?.tests.find(({ id }) => id === test))?.check.bonus ?? check.bonus;
    void tryOrWarn(() => order(scene, "amendTest", { work, test, check: { ...check, bonus } }));
  },
};

/** Where no adapter reports attacks, taking aim is the only sign of one. */
export function warnDuckedAttackers(): void {
  Hooks.on("targetToken", (user, { document: target }, targeted) => {
    if (user !== game.user || !targeted || !target.parent || system.handlesAttacks()) return;
    for (const attacker of selectedTokens(target.parent)) if (attacker !== target) adapterHost.attacking(attacker);
  });
}

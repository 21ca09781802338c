// Answering proposals, and telling those concerned of them.
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { notify } from "../../foundry/interface/notifications.js";
import { isOfJournals, onChange } from "../../state/changes.js";
import { proposalsOn, workIdOf } from "../../state/preparation/preparation.js";
import { me } from "../../state/seen/viewer.js";
import type { Proposal } from "../../storage/preparation/fold.js";
import { order } from "../framework/order.js";
import type { Actions } from "../framework/panel.js";
import { showOnMap } from "../framework/sight.js";
import { proposalView } from "./preparation-text.js";

export const proposalActions = (scene: Scene): Actions<"accept" | "decline" | "panProposal"> => ({
  accept: (proposal) => order(scene, "acceptProposal", { proposal }),
  decline: (proposal) => order(scene, "declineProposal", { proposal }),
  panProposal: (id) => showOnMap(scene, proposalsOn(scene).find((one) => one.id === id)?.spot ?? refuse("no-proposal")),
});

/** The card may be far up the log, so the GM is told of a new proposal, and its maker of the answer. */
export function tellOfProposals(): void {
  const known = new WeakMap(game.scenes.map((scene) => [scene as Scene, proposalsOn(scene)]));
  onChange(({ kind, scene }) => {
    if (!isOfJournals(kind)) return;
    const before = known.get(scene) ?? [];
    const now = proposalsOn(scene);
    known.set(scene, now);
    const without = (these: Proposal[], those: Proposal[]): Proposal[] =>
      these.filter(({ id }) => those.every((other) => other.id !== id));
    for (const proposal of game.user.isGM ? without(now, before) : [])
      notify("info", proposalView(proposal, me()).text);
    for (const { id, name, user } of without(before, now)) {
      if (user === game.user.id)
        notify("info", t(scene.regions.has(workIdOf(id)) ? "Proposal.accepted" : "Proposal.gone", { name }));
    }
  });
}

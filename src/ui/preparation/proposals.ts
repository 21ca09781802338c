// This file answers proposals, and notifies the users whom they concern.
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
  panProposal: (id) =>
    showOnMap(scene, proposalsOn(scene).find((proposal) => proposal.id === id)?.spot ?? refuse("no-proposal")),
});

/**
 * Notifies the GM of each proposal that is made, and its maker of the answer, because the card may be far up the chat
 * log.
 */
export function tellOfProposals(): void {
  const lastProposals = new WeakMap(game.scenes.map((scene) => [scene as Scene, proposalsOn(scene)]));
  onChange(({ kind, scene }) => {
    if (!isOfJournals(kind)) return;
    const before = lastProposals.get(scene) ?? [];
    const current = proposalsOn(scene);
    lastProposals.set(scene, current);
    const listDifference = (proposals: Proposal[], excluded: Proposal[]): Proposal[] =>
      proposals.filter(({ id }) => excluded.every((other) => other.id !== id));
    for (const proposal of game.user.isGM ? listDifference(current, before) : [])
      notify("info", proposalView(proposal, me()).text);
    for (const { id, name, user } of listDifference(before, current)) {
      if (user === game.user.id)
        notify("info", t(scene.regions.has(workIdOf(id)) ? "Proposal.accepted" : "Proposal.gone", { name }));
    }
  });
}

// This file answers proposals, and notifies the users whom they concern.
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { isJournalChange, onChange } from "../../state/changes.js";
import { getProposedWorkId, listOpenProposals } from "../../state/preparation/preparation.js";
import { getCurrentViewer } from "../../state/seen/viewer.js";
import type { Proposal } from "../../storage/preparation/fold.js";
import type { Actions } from "../framework/panel.js";
import { showOnMap } from "../framework/panning.js";
import { submitCommand } from "../framework/submit-command.js";
import { buildProposalView } from "./preparation-text.js";

export const buildProposalActions = (scene: Scene): Actions<"accept" | "decline" | "panProposal"> => ({
  accept: (proposal) => submitCommand(scene, "acceptProposal", { proposal }),
  decline: (proposal) => submitCommand(scene, "declineProposal", { proposal }),
  panProposal: (id) =>
    showOnMap(scene, listOpenProposals(scene).find((proposal) => proposal.id === id)?.spot ?? refuse("no-proposal")),
});

/**
 * Notifies the GM of each proposal that is made, and its maker of the answer, because the card may be far up the chat
 * log.
 */
export function watchProposals(): void {
  const lastProposals = new WeakMap<Scene, Proposal[]>();
  onChange(({ kind, scene }) => {
    if (!isJournalChange(kind)) return;
    const current = listOpenProposals(scene);
    const before = lastProposals.get(scene) ?? current;
    lastProposals.set(scene, current);
    const listDifference = (proposals: Proposal[], excluded: Proposal[]): Proposal[] =>
      proposals.filter(({ id }) => excluded.every((other) => other.id !== id));
    for (const proposal of game.user.isGM ? listDifference(current, before) : [])
      showNotification("info", buildProposalView(proposal, getCurrentViewer()).text);
    for (const { id, name, user } of listDifference(before, current)) {
      if (user === game.user.id)
        showNotification(
          "info",
          t(scene.regions.has(getProposedWorkId(id)) ? "Proposal.accepted" : "Proposal.gone", { name }),
        );
    }
  });
}

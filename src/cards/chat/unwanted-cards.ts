// These functions decide what happens to a card that is in the chat but is no longer wanted.
import { CardState } from "../../storage/card-values.js";
import { buildMessage, type MessageData, type PostedCard } from "./messages.js";
import { readCard } from "./render.js";

export interface CleanUpContext {
  liveSubjects: Set<string>;
  run: string | undefined;
  /**
   * This is true if the pass posts new cards. After the GM has rewound the combat, that means that the fight is being
   * played differently, so the cards of the rewound rounds can be deleted.
   */
  playGoesOn: boolean;
}

/** Returns the card's new state, or "deleted", or undefined to leave the card as it is. */
export function decideOnUnwantedCard(
  { flag }: PostedCard,
  { liveSubjects, run, playGoesOn }: CleanUpContext,
): CardState | "deleted" | undefined {
  // If the work or the run still exists but no longer lists this card, the card's event was undone.
  const wasUndone = liveSubjects.has(flag.within ?? flag.subject);
  if (!wasUndone && flag.state !== "open") return undefined;
  const card = readCard(flag);
  if (!card || card.type.onlyAsks?.(card.facts)) return "deleted";
  if (!wasUndone) return "lapsed";
  return flag.within === run && card.type.mayReturn && !playGoesOn ? "withdrawn" : "deleted";
}

interface CleanUpPlan {
  /** The ids of the messages to delete are keyed by address. */
  deleted: Map<string, string>;
  changed: Promise<MessageData>[];
}

/** Plans which messages to delete and which to update. Each item of `unwanted` is an address and its card. */
export function planCleanUp(
  scene: Scene,
  unwanted: [string, PostedCard][],
  circumstances: CleanUpContext,
): CleanUpPlan {
  const cleanUp: CleanUpPlan = { deleted: new Map(), changed: [] };
  for (const [address, posted] of unwanted) {
    const { id, flag, audience } = posted;
    const decision = decideOnUnwantedCard(posted, circumstances);
    if (decision === "deleted") cleanUp.deleted.set(address, id);
    if (!decision || decision === "deleted" || decision === flag.state) continue;
    const facts = readCard(flag)?.facts;
    // The state is stored in place of the digest. It matches no real digest, so the card is updated if it is wanted
    // again.
    if (facts)
      cleanUp.changed.push(
        buildMessage(scene, id, { within: flag.subject, ...flag, audience, facts }, decision, decision),
      );
  }
  return cleanUp;
}

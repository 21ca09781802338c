// The card types of works share these helpers.
import { refuse } from "../../commands/refusal.js";
import { type Audience, insiders } from "../../foundry/audience.js";
import { tokensById } from "../../foundry/tokens.js";
import { derived } from "../../state/derived.js";
import { revisionOf } from "../../state/revisions.js";
import { type Viewer, viewerFor } from "../../state/seen/viewer.js";
import { knownWork } from "../../state/seen/works.js";
import type { SeenWork, Work } from "../../state/works/work.js";
import { worksOf } from "../../state/works/works.js";
import type { Who } from "../../storage/requests.js";
import { rollOn } from "../../ui/works/building/roll-button.js";
import { finish } from "../../ui/works/building/site-part.js";
import { WorkWindow } from "../../ui/works/work-window.js";
import type { ButtonPress, Card, CardButtons, CardFacts, CardIdentity, LazyCard } from "../card-type.js";

export const subjectOfWork = ({ id, opened }: Work): Pick<CardIdentity, "subject" | "within"> => ({
  subject: id,
  within: `${id}:${opened}`,
});

/**
 * Turns a function that lists the cards of one work into one that lists the cards of a scene. The result is cached for
 * each work, so only the works that changed are recomputed.
 */
export function listForEachWork<Listed>(listCards: (work: Work) => Listed[]): (scene: Scene) => Listed[] {
  // The cache also depends on `sharedInputs`, because a card names tokens, counts DoS by a setting, and may be
  // whispered to the GMs.
  const listCachedCards = derived<[Work, string], Listed[]>((_work, sharedInputs) => [sharedInputs], listCards);
  return (scene) => {
    const sharedInputs = [revisionOf(scene, "tokenDetails"), revisionOf(game, "settings"), ...insiders()].join();
    return ([] as Listed[]).concat(...worksOf(scene).map((work) => listCachedCards(work, sharedInputs)));
  };
}

/**
 * Builds the lazy card of something that happened at a work. Such a card never names its work. An incident that changes
 * the map for everyone must be reported to everyone, because a missing card would give away a hidden token.
 */
export function incidentCard<Facts extends CardFacts>(
  work: Work,
  key: string,
  findAudience: () => Audience,
  buildFacts: (viewer: Viewer) => Facts,
): LazyCard<Facts> {
  const listing = { ...subjectOfWork(work), key, open: false } as const;
  function build(): Card<Facts> {
    const audience = findAudience();
    return { ...listing, audience, facts: buildFacts(viewerFor(audience)), updateOn: key };
  }
  return { ...listing, build };
}

export const gmsAndOwners = ({ scene }: Work, { token }: Who): Audience => insiders(tokensById(scene, [token ?? ""]));

const needPressedWork = ({ scene, card, id }: ButtonPress): SeenWork =>
  knownWork(scene, id ?? card.subject) ?? refuse("no-work");

export const WORK_BUTTONS: CardButtons<"roll" | "finish" | "work"> = {
  roll: (press) => rollOn(needPressedWork(press), press.shiftKey),
  finish: (press) => finish(needPressedWork(press)),
  work: (press) => new WorkWindow(press.scene, needPressedWork(press).id).show(),
};

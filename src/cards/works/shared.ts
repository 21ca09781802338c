// What the cards of works have in common.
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

/** Turns a function that lists one work's cards into one that lists a scene's. Only works that changed are gone over. */
export function listForEachWork<Listed>(listFor: (work: Work) => Listed[]): (scene: Scene) => Listed[] {
  // A card names tokens, counts degrees by a setting, and may be whispered to the GMs.
  const cachedListFor = derived<[Work, string], Listed[]>((_work, sharedInputs) => [sharedInputs], listFor);
  return (scene) => {
    const sharedInputs = [revisionOf(scene, "tokenDetails"), revisionOf(game, "settings"), ...insiders()].join();
    return ([] as Listed[]).concat(...worksOf(scene).map((work) => cachedListFor(work, sharedInputs)));
  };
}

/**
 * Lists the card of something that happened at a work. Such a card never names its work. Whatever changes the map for
 * everyone must be told to everyone, because a missing card would point to a hidden token.
 */
export function incidentCard<Facts extends CardFacts>(
  work: Work,
  key: string,
  findAudience: () => Audience,
  factsFor: (viewer: Viewer) => Facts,
): LazyCard<Facts> {
  const listing = { ...subjectOfWork(work), key, open: false } as const;
  function build(): Card<Facts> {
    const audience = findAudience();
    return { ...listing, audience, facts: factsFor(viewerFor(audience)), updateOn: key };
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

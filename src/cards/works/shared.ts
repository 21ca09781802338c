// The card types of works share these helpers.
import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import { listTokensById } from "../../foundry/tokens.js";
import { derived } from "../../state/derived.js";
import { getRevision } from "../../state/revisions.js";
import { getAudienceViewer, type Viewer } from "../../state/seen/viewer.js";
import type { SeenWork, Work } from "../../state/works/work.js";
import { listWorks } from "../../state/works/works.js";
import type { Who } from "../../storage/requests.js";
import { confirmAndFinishWork } from "../../ui/works/building/finishing.js";
import { rollOnWork } from "../../ui/works/building/roll-button.js";
import { requireSeenWork } from "../../ui/works/require-work.js";
import { WorkPage } from "../../ui/works/work-page.js";
import type { ButtonPress, Card, CardButtons, CardFacts, CardIdentity, LazyCard } from "../card-type.js";

export const getWorkSubject = ({ id, opened }: Work): Pick<CardIdentity, "subject" | "within"> => ({
  subject: id,
  within: `${id}:${opened}`,
});

/**
 * Turns a function that lists the cards of one work into one that lists the cards of a scene. The result is cached for
 * each work, so only the works that changed are recomputed.
 */
export function createWorkCardLister<Listed>(listCards: (work: Work) => Listed[]): (scene: Scene) => Listed[] {
  // The cache also depends on `sharedInputs`, because a card names tokens, counts DoS by a setting, and may be
  // whispered to the GMs.
  const listCachedCards = derived<[Work, string], Listed[]>((_work, sharedInputs) => [sharedInputs], listCards);
  return (scene) => {
    const sharedInputs = [
      getRevision(scene, "tokenDetails"),
      getRevision(game, "settings"),
      ...listGmsAndOwners(),
    ].join();
    return ([] as Listed[]).concat(...listWorks(scene).map((work) => listCachedCards(work, sharedInputs)));
  };
}

/**
 * Builds the lazy card of something that happened at a work. Callers must keep two secrets. The facts must not name the
 * work. And if everyone can see the result on the map, the audience must be everyone, because players who saw the
 * result without a card would know that a hidden token caused it. A card that can still change has a `version`.
 */
export function buildIncidentCard<Facts extends CardFacts>(
  work: Work,
  key: string,
  findAudience: () => Audience,
  buildFacts: (viewer: Viewer) => Facts,
  version?: string,
): LazyCard<Facts> {
  const listing = { ...getWorkSubject(work), key, open: false, ...(version && { version }) } as const;
  function build(): Card<Facts> {
    const audience = findAudience();
    return { ...listing, audience, facts: buildFacts(getAudienceViewer(audience)), updateOn: version ?? key };
  }
  return { ...listing, build };
}

export const getPrivateAudience = ({ scene }: Work, { token }: Who): Audience =>
  listGmsAndOwners(listTokensById(scene, [token ?? ""]));

const requirePressedWork = ({ scene, card, id }: ButtonPress): SeenWork => requireSeenWork(scene, id ?? card.subject);

export const WORK_BUTTONS: CardButtons<"roll" | "finish" | "work"> = {
  roll: (press) => rollOnWork(requirePressedWork(press), press.shiftKey),
  finish: (press) => confirmAndFinishWork(requirePressedWork(press)),
  work: (press) => new WorkPage(press.scene, requirePressedWork(press).id).show(),
};

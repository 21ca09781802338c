import { insiders } from "../../foundry/audience.js";
import { hasFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isPlayers } from "../../foundry/tokens.js";
import { preparationOn } from "../../state/preparation/preparation.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { currentSitrep, sitrepsOf, storedSitrepIds } from "../../state/sitrep/sitreps.js";
import { isUnreadable, worksOf } from "../../state/works/works.js";
import { blastCards, blastsOf } from "./blasts.js";
import { type Draw, type ListedCard, made } from "./card.js";
import { syncCards } from "./chat.js";
import { fightCards, grenadeCards } from "./fights.js";
import { memoryOf } from "./last-pass.js";
import { preparationCards } from "./preparation.js";
import { sitrepCards } from "./sitrep.js";
import { clockCards, filedUnder, isOnPreparationCard, workCards } from "./works.js";

/** The GM tries the sample alone, until a player's character is put on it. */
const isRehearsal = (scene: Scene): boolean => hasFlag(scene, "sample") && !scene.tokens.some(isPlayers);

/** Those that were reset too. */
const runsOf = ({ journal }: Sitrep): string[] => journal.entries.filter(({ type }) => type === "start").map(idOf);

function cardsAtWorks(scene: Scene): ListedCard[] {
  const { byWork } = memoryOf(scene);
  const isPreparing = !!preparationOn(scene);
  const lists = worksOf(scene).map((work) => {
    const cards = byWork.get(work) ?? { own: workCards(work), fights: fightCards(work) };
    byWork.set(work, cards);
    return cards.own.length === 0 || isOnPreparationCard(work, isPreparing)
      ? cards.fights
      : cards.own.concat(cards.fights);
  });
  return ([] as ListedCard[]).concat(...lists);
}

/** The subjects, runs and openings that are still in play. */
function currentOn(scene: Scene): Set<string> {
  const sitrep = currentSitrep(scene);
  return new Set([
    blastsOf(scene),
    ...worksOf(scene).flatMap((work) => Object.values(filedUnder(work))),
    ...(sitrep ? [sitrep.id, ...runsOf(sitrep)] : []),
  ]);
}

export function postCards(scene: Scene, draw: Draw): Promise<void> {
  const inPlay = inPlayOn(scene);
  const cards = [
    ...preparationCards(scene),
    ...cardsAtWorks(scene),
    ...grenadeCards(scene),
    ...blastCards(scene),
    ...clockCards(scene),
    ...(inPlay ? sitrepCards(inPlay) : []),
  ];
  const unreadable = (storedSitrepIds(scene) ?? []).filter((id) =>
    sitrepsOf(scene).every((readable) => readable.id !== id),
  );
  const wanted = {
    cards: isRehearsal(scene) ? cards.map((card) => ({ ...made(card), audience: insiders() })) : cards,
    current: () => currentOn(scene),
    run: inPlay?.run.id,
    isSpared: (subject: string) => unreadable.includes(subject) || isUnreadable(scene, subject),
  };
  return syncCards(scene, wanted, draw);
}

import { flagsOf } from "../../foundry/flags.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import { currentSitrep } from "../../state/sitrep/sitreps.js";
import { isUnreadable, worksOf } from "../../state/works/works.js";
import { syncCards } from "../../sync/chat.js";
import { sitrepCards } from "../sitrep/cards.js";
import { clockCards, workCards } from "../works/cards.js";
import { noteCards } from "../works/fighting/note-cards.js";

/** The GM tries the sample alone, until a player's character is put on it. */
const isRehearsal = (scene: Scene): boolean =>
  !!flagsOf(scene).sample && !scene.tokens.some(({ actor }) => !!actor?.hasPlayerOwner);

export function postCards(scene: Scene): Promise<void> {
  const inPlay = inPlayOn(scene);
  const cards = [
    ...worksOf(scene).flatMap((work) => [...workCards(work), ...noteCards(work)]),
    ...clockCards(scene),
    ...(inPlay ? sitrepCards(inPlay) : []),
  ];
  // An archived sitrep's cards are history, and those of anything unreadable are left as it is.
  const past = Object.keys(flagsOf(scene).sitreps ?? {}).filter((id) => id !== currentSitrep(scene)?.id);
  return syncCards(
    scene,
    isRehearsal(scene) ? cards.map((card) => ({ ...card, secret: true })) : cards,
    (subject) => past.includes(subject) || isUnreadable(scene, subject),
  );
}

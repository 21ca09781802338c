import { insiders } from "../../foundry/audience.js";
import { flagsOf } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isPlayers } from "../../foundry/tokens.js";
import { inPlayOf } from "../../state/sitrep/in-play.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { currentSitrep, sitrepsOf, storedSitreps } from "../../state/sitrep/sitreps.js";
import { isUnreadable, worksOf } from "../../state/works/works.js";
import { blastCards, blastsOf } from "./blasts.js";
import type { Draw } from "./card.js";
import { syncCards } from "./chat.js";
import { fightCards, grenadeCards } from "./fights.js";
import { preparationCards } from "./preparation.js";
import { sitrepCards } from "./sitrep.js";
import { clockCards, filedUnder, workCards } from "./works.js";

/** The GM tries the sample alone, until a player's character is put on it. */
const isRehearsal = (scene: Scene): boolean => !!flagsOf(scene).sample && !scene.tokens.some(isPlayers);

/** Those that were reset too. */
const runsOf = ({ journal }: Sitrep): string[] => journal.entries.filter(({ type }) => type === "start").map(idOf);

export function postCards(scene: Scene, draw: Draw): Promise<void> {
  const works = worksOf(scene);
  const sitrep = currentSitrep(scene);
  const inPlay = inPlayOf(sitrep);
  const cards = [
    ...preparationCards(scene),
    ...works.flatMap((work) => [...workCards(work), ...fightCards(work)]),
    ...grenadeCards(scene),
    ...blastCards(scene),
    ...clockCards(scene),
    ...(inPlay ? sitrepCards(inPlay) : []),
  ];
  const unreadable = Object.keys(storedSitreps(scene) ?? {}).filter((id) =>
    sitrepsOf(scene).every((readable) => readable.id !== id),
  );
  const wanted = {
    cards: isRehearsal(scene) ? cards.map((card) => ({ ...card, audience: insiders() })) : cards,
    current: new Set([
      blastsOf(scene),
      ...works.flatMap((work) => Object.values(filedUnder(work))),
      ...(sitrep ? [sitrep.id, ...runsOf(sitrep)] : []),
    ]),
    run: inPlay?.run.id,
    isSpared: (subject: string) => unreadable.includes(subject) || isUnreadable(scene, subject),
  };
  return syncCards(scene, wanted, draw);
}

// This file computes which cards a scene should have in the chat.
import { insiders } from "../../foundry/audience.js";
import { hasFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isPlayers } from "../../foundry/tokens.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { currentSitrep, sitrepsOf, storedSitrepIds } from "../../state/sitrep/sitreps.js";
import { isUnreadable, worksOf } from "../../state/works/works.js";
import { CARD_TYPES } from "../all.js";
import { buildCard, type ListedCard } from "../card-type.js";
import { blastCardGroup } from "../fighting/blast.js";
import { subjectOfWork } from "../works/shared.js";

export interface WantedCards {
  cards: ListedCard[];
  /**
   * Lists the subjects, runs and openings that still exist. If one of their cards is not wanted, that card's event was
   * undone.
   */
  listLiveSubjects(): Set<string>;
  /** This is the id of the run in play, whose rounds can be stepped back and forward again. */
  run: string | undefined;
  /** Returns true if the subject's journal cannot be read. The cards of such a subject are left as they are. */
  isUnreadable(subject: string): boolean;
}

/** The GM is assumed to be trying the sample scene alone until a player's character is put on it. */
const isRehearsal = (scene: Scene): boolean => hasFlag(scene, "sample") && !scene.tokens.some(isPlayers);

/** Lists the ids of the sitrep's runs, including the runs that were reset. */
const listRunIds = ({ journal }: Sitrep): string[] => journal.entries.filter(({ type }) => type === "start").map(idOf);

function listLiveSubjects(scene: Scene): Set<string> {
  const sitrep = currentSitrep(scene);
  return new Set([
    blastCardGroup(scene),
    ...worksOf(scene).flatMap((work) => Object.values(subjectOfWork(work))),
    ...(sitrep ? [sitrep.id, ...listRunIds(sitrep)] : []),
  ]);
}

export function findWantedCards(scene: Scene): WantedCards {
  const cards = ([] as ListedCard[]).concat(...CARD_TYPES.map((type) => type.list(scene)));
  const unreadableSitreps = (storedSitrepIds(scene) ?? []).filter((id) =>
    sitrepsOf(scene).every((readable) => readable.id !== id),
  );
  return {
    cards: isRehearsal(scene) ? cards.map((card) => ({ ...buildCard(card), audience: insiders() })) : cards,
    listLiveSubjects: () => listLiveSubjects(scene),
    run: inPlayOn(scene)?.run.id,
    isUnreadable: (subject) => unreadableSitreps.includes(subject) || isUnreadable(scene, subject),
  };
}

// This file computes which cards a scene should have in the chat.
import { listGmsAndOwners } from "../../foundry/audience.js";
import { hasFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { findCurrentSitrep, listSitreps, readSitrepIds } from "../../state/sitrep/sitreps.js";
import { isWorkUnreadable, listWorks } from "../../state/works/works.js";
import { CARD_TYPES } from "../all.js";
import { buildCard, getSceneCardGroup, type ListedCard } from "../card-type.js";
import { getWorkSubject } from "../works/shared.js";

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

/** The GM is assumed to be trying a ready-made defence alone until it is active or has a player's character on it. */
const isRehearsal = (scene: Scene): boolean =>
  hasFlag(scene, "sample") && !(hasFlag(scene, "readyMade") && scene.active) && !scene.tokens.some(isPlayerOwned);

/** Lists the ids of the sitrep's runs, including the runs that were reset. */
const listRunIds = ({ journal }: Sitrep): string[] => journal.entries.filter(({ type }) => type === "start").map(idOf);

function listLiveSubjects(scene: Scene): Set<string> {
  const sitrep = findCurrentSitrep(scene);
  return new Set([
    getSceneCardGroup(scene),
    // The preparation that a defence began has its id, and was undone with it.
    ...getSceneRecord(scene).undoneDefences,
    ...listWorks(scene).flatMap((work) => Object.values(getWorkSubject(work))),
    ...(sitrep ? [sitrep.id, ...listRunIds(sitrep)] : []),
  ]);
}

export function findWantedCards(scene: Scene): WantedCards {
  const cards = ([] as ListedCard[]).concat(...CARD_TYPES.map((type) => type.list(scene)));
  const unreadableSitreps = (readSitrepIds(scene) ?? []).filter((id) =>
    listSitreps(scene).every((readable) => readable.id !== id),
  );
  return {
    cards: isRehearsal(scene) ? cards.map((card) => ({ ...buildCard(card), audience: listGmsAndOwners() })) : cards,
    listLiveSubjects: () => listLiveSubjects(scene),
    run: findInPlay(scene)?.run.id,
    isUnreadable: (subject) => unreadableSitreps.includes(subject) || isWorkUnreadable(scene, subject),
  };
}

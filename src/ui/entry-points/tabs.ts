// This file lists the main window's tabs and their pages, in the order of an evening.
import { refuse } from "../../commands/refusal.js";
import { idOf } from "../../foundry/ids.js";
import { ownsActor } from "../../foundry/ownership.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { listSeenTokens } from "../../state/seen/tokens.js";
import { CharacterPage, type CharacterSubject } from "../character/character-page.js";
import { BlastPage } from "../fighting/blast-page.js";
import { VolleyPage } from "../fighting/volley-page.js";
import type { Tab } from "../framework/tabs.js";
import { listSelectedTokens } from "../framework/viewport.js";
import { LibraryPage } from "../library/library-page.js";
import { BoardPage } from "../preparation/board-page.js";
import { RunningSitrepPage } from "../sitrep/running-page.js";
import { SetupPage } from "../sitrep/setup/setup-page.js";
import { ZonesPage } from "../sitrep/setup/zones-page.js";
import { WavesPage } from "../waves/waves-page.js";
import { Builder } from "../works/planning/builder.js";
import { WorksList } from "../works/works-list.js";

const isGm = (): boolean => game.user.isGM;

/** Finds a player's character on a scene: their selected token, or else their assigned character, or any of theirs. */
function findOwnCharacter(scene: Scene): CharacterSubject | undefined {
  const { character, isGM } = game.user;
  if (isGM) return undefined;
  const findOwned = (tokens: TokenDocument[]): CharacterSubject | undefined => {
    const token = tokens.find(({ actor }) => ownsActor(game.user, actor));
    return token && { token: idOf(token) };
  };
  return findOwned(listSelectedTokens(scene)) ?? (character ? { actor: character } : findOwned(listSeenTokens(scene)));
}

export const TABS: Tab[] = [
  {
    id: "character",
    icon: "user",
    pages: [
      {
        key: "character",
        isOffered: (scene) => !!findOwnCharacter(scene),
        create: (scene) => new CharacterPage(scene, findOwnCharacter(scene) ?? refuse("no-token"), { isTabPage: true }),
      },
    ],
  },
  {
    id: "works",
    icon: "shield-halved",
    pages: [
      { key: "builder", label: "Navigation.page.builder", create: (scene) => new Builder(scene) },
      { key: "works", label: "Navigation.page.works", create: (scene) => new WorksList(scene) },
      { key: "library", label: "Navigation.page.library", isOffered: isGm, create: (scene) => new LibraryPage(scene) },
    ],
  },
  {
    id: "plan",
    icon: "clipboard-list",
    pages: [
      {
        key: "board",
        isOffered: (scene) => isGm() || !!findPreparation(scene),
        create: (scene) => new BoardPage(scene),
      },
    ],
  },
  {
    id: "enemy",
    icon: "people-group",
    pages: [
      { key: "waves", label: "Navigation.page.waves", isOffered: isGm, create: (scene) => new WavesPage(scene) },
      { key: "volley", label: "Navigation.page.volley", isOffered: isGm, create: (scene) => new VolleyPage(scene) },
      { key: "blast", label: "Navigation.page.blast", isOffered: isGm, create: (scene) => new BlastPage(scene) },
    ],
  },
  {
    id: "sitrep",
    icon: "flag",
    pages: [
      {
        key: "setup",
        label: "Navigation.page.setup",
        isOffered: (scene) => isGm() && !findSeenInPlay(scene),
        create: (scene) => new SetupPage(scene),
      },
      {
        key: "running",
        label: "Navigation.page.running",
        isOffered: (scene) => isGm() && !!findSeenInPlay(scene),
        create: (scene) => new RunningSitrepPage(scene),
      },
      { key: "zones", label: "Navigation.page.zones", isOffered: isGm, create: (scene) => new ZonesPage(scene) },
    ],
  },
];

// This file filters a sitrep for a viewer. A hidden objective scores like any other, so the score and the rate include
// it, but nothing else that a player sees does.
import { type Audience, isInAudience, listGmsAndOwners } from "../../foundry/audience.js";
import { isObjective, listTokensById } from "../../foundry/tokens.js";
import { LIMITS } from "../../rules/limits.js";
import { getMechanic, hasZones } from "../../rules/sitrep/mechanics.js";
import { isFoughtOverWorks } from "../../rules/sitrep/presets.js";
import type { SitrepState } from "../../rules/sitrep/sitrep-state.js";
import type { EventFacts, SeenName } from "../../storage/card-values.js";
import type { ObjectiveLook } from "../../storage/sitrep/entries.js";
import type { Contest, LoggedEvent } from "../../storage/sitrep/record.js";
import { findLoad, listCurrentHandlers } from "../sitrep/carrying.js";
import { findInPlay, listOpenContests, toInPlay } from "../sitrep/in-play.js";
import { findObjectiveLook } from "../sitrep/objectives.js";
import type { SeenInPlay, SeenSitrep } from "../sitrep/sitrep.js";
import { findCurrentSitrep, listSitreps } from "../sitrep/sitreps.js";
import { listBystanders } from "../sitrep/turns.js";
import { createNameFormatter, toSeenName } from "./names.js";
import { findSeenToken, listSeenTokens, seesToken } from "./tokens.js";
import { ANY_PLAYER, getCurrentViewer } from "./viewer.js";
import { toInPlayWithSecrets, toRunWithSecrets, toSitrepWithSecrets } from "./with-secrets.js";

export const listSeenSitreps: (scene: Scene) => SeenSitrep[] = listSitreps;

/** Returns the scene's current sitrep, whether or not it has started. */
export const findSeenSitrep: (scene: Scene) => SeenSitrep | undefined = findCurrentSitrep;

/** Returns the scene's current sitrep in the round now in play, once it has started. */
export const findSeenInPlay: (scene: Scene) => SeenInPlay | undefined = findInPlay;

export const toSeenInPlay = (sitrep: SeenSitrep): SeenInPlay | undefined => toInPlay(toSitrepWithSecrets(sitrep));

const findLatestLook = ({ sitrep, run }: SeenInPlay, id: string): ObjectiveLook | undefined =>
  findObjectiveLook(sitrep.scene, id) ?? toRunWithSecrets(run).looks.get(id);

const seesObjective = (inPlay: SeenInPlay, id: string, viewer = getCurrentViewer()): boolean =>
  viewer.isGM || !findLatestLook(inPlay, id)?.hidden;

export const isSeenObjective = (inPlay: SeenInPlay, id: string): boolean =>
  toRunWithSecrets(inPlay.run).names.has(id) && seesObjective(inPlay, id);

export const listSeenObjectives = (inPlay: SeenInPlay, viewer = getCurrentViewer()): string[] =>
  inPlay.run.setup.objectives.filter((id) => seesObjective(inPlay, id, viewer));

export function toSeenObjectiveName(inPlay: SeenInPlay, id: string, viewer = getCurrentViewer()): SeenName {
  const { tokens, regions } = inPlay.sitrep.scene;
  const realName = (regions.get(id) ?? tokens.get(id))?.name ?? toRunWithSecrets(inPlay.run).names.get(id);
  const isKnown = viewer.isGM || (hasZones(inPlay.sitrep) && seesObjective(inPlay, id, viewer));
  return { token: id, name: (isKnown ? realName : findLatestLook(inPlay, id)?.name) ?? null, alias: "objective" };
}

export const formatObjectiveName = (inPlay: SeenInPlay, id: string, viewer = getCurrentViewer()): string =>
  createNameFormatter(inPlay.sitrep.scene, viewer)(toSeenObjectiveName(inPlay, id, viewer));

/**
 * Returns who is shown an event. An event at an objective that the players see is shown to everyone, whoever caused it.
 */
export function getEventAudience(inPlay: SeenInPlay, event: LoggedEvent | Contest): Audience {
  if (!("objective" in event) || seesObjective(inPlay, event.objective, ANY_PLAYER)) return "everyone";
  const opponents = inPlay.run.contests.get(event.id)?.opponents ?? [];
  return listGmsAndOwners(listTokensById(inPlay.sitrep.scene, [event.who?.token ?? "", ...opponents]));
}

export const listSeenEvents = (inPlay: SeenInPlay): LoggedEvent[] =>
  inPlay.run.events.filter((event) => isInAudience(getEventAudience(inPlay, event)));

export function buildEventFacts(inPlay: SeenInPlay, event: LoggedEvent, viewer = getCurrentViewer()): EventFacts {
  const { sitrep, run } = inPlay;
  const common = {
    round: event.round,
    who: event.who && toSeenName(sitrep.scene, event.who, viewer),
    objective: "objective" in event ? toSeenObjectiveName(inPlay, event.objective, viewer) : undefined,
  };
  switch (event.type) {
    case "interact":
      return { ...common, deed: (event.success && getMechanic(run.setup).interactVerbs?.[event.side]) || "failed" };
    case "set-control":
      return { ...common, deed: event.held ? "setHeld" : "setLost" };
    case "set-rate":
      return { ...common, deed: "setRate", figure: event.rate };
    case "adjust":
      return { ...common, deed: event.side === "npc" ? "adjustEnemy" : "adjust", figure: event.points };
    case "remove":
      return { ...common, deed: isFoughtOverWorks(run.setup) ? "destroyed" : "remove" };
    case "waves-defeated":
      return { ...common, deed: "wavesDefeated" };
    case "survey":
      return { ...common, deed: event.objective === toRunWithSecrets(run).setup.trueZone ? "foundTrue" : "foundFalse" };
    case "extract":
      return { ...common, deed: event.secures ? "secure" : "extract" };
    case "damage":
      return { ...common, deed: event.points < 0 ? "repair" : "damage", figure: Math.abs(event.points) };
    default:
      return { ...common, deed: event.fallen ? "fallen" : event.type };
  }
}

/** Lists the tokens that are marked as objectives, whether or not a sitrep has started. */
export const listMarkedObjectives = (scene: Scene): TokenDocument[] => listSeenTokens(scene).filter(isObjective);

export const listSeenBystanders = (
  inPlay: SeenInPlay,
  token: TokenDocument,
  objective: TokenDocument,
): TokenDocument[] => listBystanders(inPlay, token, objective).filter((other) => seesToken(other));

/** Returns the objective that is carried, as long as it is on the map and this user sees it. */
export const findSeenLoad = (inPlay: SeenInPlay): TokenDocument | undefined =>
  [findLoad(inPlay)].find((load) => load && seesToken(load));

export const listSeenHandlers = (inPlay: SeenInPlay): SitrepState["handlers"] =>
  listCurrentHandlers(inPlay).filter(({ token }) => findSeenToken(inPlay.sitrep.scene, token));

/** Lists the contests that still wait for a roll. */
export const listSeenOpenContests = (inPlay: SeenInPlay): Contest[] => listOpenContests(toInPlayWithSecrets(inPlay));

/** Counts the later events that were dropped when this event was recorded in a rewound round. */
export function countDroppedEvents({ sitrep }: SeenInPlay, event: string): number {
  const entry = toSitrepWithSecrets(sitrep).journal.entries.find(({ id }) => id === event);
  return entry && "drops" in entry ? entry.drops.length : 0;
}

export const isSitrepFull = (sitrep: SeenSitrep): boolean =>
  toSitrepWithSecrets(sitrep).journal.entries.length >= LIMITS.entriesPerLog;

// This file filters a sitrep for a viewer. A hidden objective scores like any other, so the score and the rate include
// it, but nothing else that a player sees does.
import { type Audience, insiders } from "../../foundry/audience.js";
import { isObjective, tokensById } from "../../foundry/tokens.js";
import { hasZones, mechanicOf } from "../../rules/sitrep/mechanics.js";
import type { EventFacts, Named } from "../../storage/card-values.js";
import type { Look } from "../../storage/sitrep/entries.js";
import type { Contest, LoggedEvent, Wave } from "../../storage/sitrep/record.js";
import { loadOf } from "../sitrep/carrying.js";
import { inPlayOf, inPlayOn, openContests } from "../sitrep/in-play.js";
import { lookOf } from "../sitrep/objectives.js";
import type { SeenInPlay, SeenSitrep } from "../sitrep/sitrep.js";
import { currentSitrep, sitrepsOf } from "../sitrep/sitreps.js";
import { bystandersOf } from "../sitrep/turns.js";
import { dueWaves, wavesOn } from "../sitrep/waves.js";
import { named, nameWithin, namingOn } from "./names.js";
import { seenTokens, seenTokensById, seesToken } from "./tokens.js";
import { ANY_PLAYER, me } from "./viewer.js";
import { inPlayWithSecrets, runWithSecrets, sitrepWithSecrets } from "./with-secrets.js";

export const seenSitreps: (scene: Scene) => SeenSitrep[] = sitrepsOf;

/** Returns the scene's current sitrep, whether or not it has started. */
export const seenSitrep: (scene: Scene) => SeenSitrep | undefined = currentSitrep;

/** Returns the scene's current sitrep in the round now in play, once it has started. */
export const seenInPlay: (scene: Scene) => SeenInPlay | undefined = inPlayOn;

export const seenInPlayOf = (sitrep: SeenSitrep): SeenInPlay | undefined => inPlayOf(sitrepWithSecrets(sitrep));

const latestLook = ({ sitrep, run }: SeenInPlay, id: string): Look | undefined =>
  lookOf(sitrep.scene, id) ?? runWithSecrets(run).looks.get(id);

const seesObjective = (inPlay: SeenInPlay, id: string, viewer = me()): boolean =>
  viewer.isGM || !latestLook(inPlay, id)?.hidden;

export const isSeenObjective = (inPlay: SeenInPlay, id: string): boolean =>
  runWithSecrets(inPlay.run).names.has(id) && seesObjective(inPlay, id);

export const seenObjectives = (inPlay: SeenInPlay, viewer = me()): string[] =>
  inPlay.run.setup.objectives.filter((id) => seesObjective(inPlay, id, viewer));

export function namedObjective(inPlay: SeenInPlay, id: string, viewer = me()): Named {
  const { tokens, regions } = inPlay.sitrep.scene;
  const realName =
    (hasZones(inPlay.sitrep) ? regions.get(id) : tokens.get(id))?.name ?? runWithSecrets(inPlay.run).names.get(id);
  const isKnown = viewer.isGM || hasZones(inPlay.sitrep);
  return { token: id, name: (isKnown ? realName : latestLook(inPlay, id)?.name) ?? null, alias: "objective" };
}

export const objectiveName = (inPlay: SeenInPlay, id: string, viewer = me()): string =>
  namingOn(inPlay.sitrep.scene, viewer)(namedObjective(inPlay, id, viewer));

/**
 * Returns who is shown an event. An event at an objective that the players see is shown to everyone, whoever caused it.
 */
export function audienceOf(inPlay: SeenInPlay, event: LoggedEvent | Contest): Audience {
  if (!("objective" in event) || seesObjective(inPlay, event.objective, ANY_PLAYER)) return "everyone";
  const opponents = inPlay.run.contests.get(event.id)?.opponents ?? [];
  return insiders(tokensById(inPlay.sitrep.scene, [event.who?.token ?? "", ...opponents]));
}

export function factsOfEvent(inPlay: SeenInPlay, event: LoggedEvent, viewer = me()): EventFacts {
  const { sitrep, run } = inPlay;
  const common = {
    round: event.round,
    who: event.who && named(sitrep.scene, event.who, viewer),
    objective: "objective" in event ? namedObjective(inPlay, event.objective, viewer) : undefined,
  };
  switch (event.type) {
    case "interact":
      return { ...common, deed: (event.success && mechanicOf(run.setup).deeds?.[event.side]) || "failed" };
    case "set-control":
      return { ...common, deed: event.held ? "setHeld" : "setLost" };
    case "set-rate":
      return { ...common, deed: "setRate", figure: event.rate };
    case "adjust":
      return { ...common, deed: event.side === "npc" ? "adjustEnemy" : "adjust", figure: event.points };
    case "survey":
      return { ...common, deed: event.objective === runWithSecrets(run).setup.trueZone ? "foundTrue" : "foundFalse" };
    case "extract":
      return { ...common, deed: event.secures ? "secure" : "extract" };
    case "damage":
      return { ...common, deed: event.points < 0 ? "repair" : "damage", figure: Math.abs(event.points) };
    default:
      return { ...common, deed: event.type };
  }
}

/** Lists the tokens that are marked as objectives, whether or not a sitrep has started. */
export const markedObjectives = (scene: Scene): TokenDocument[] => seenTokens(scene).filter(isObjective);

export const seenBystanders = (inPlay: SeenInPlay, token: TokenDocument, objective: TokenDocument): TokenDocument[] =>
  bystandersOf(inPlay, token, objective).filter((other) => seesToken(other));

/** Returns the objective that is carried, as long as it is on the map and this user sees it. */
export const seenLoad = (inPlay: SeenInPlay): TokenDocument | undefined =>
  [loadOf(inPlay)].find((load) => load && seesToken(load));

export const handlerNames = ({ sitrep, state }: SeenInPlay): string[] =>
  seenTokensById(
    sitrep.scene,
    state.handlers.map(({ token }) => token),
  ).map(nameWithin);

/** The waves are the GM's secret. */
export const seenWaves = (scene: Scene): Wave[] => (me().isGM ? wavesOn(scene) : []);
export const seenDueWaves = (inPlay: SeenInPlay): Wave[] => (me().isGM ? dueWaves(inPlayWithSecrets(inPlay)) : []);

/** Lists the contests that still wait for a roll. */
export const seenOpenContests = (inPlay: SeenInPlay): Contest[] => openContests(inPlayWithSecrets(inPlay));

/** Counts the later events that were dropped when this event was recorded in a rewound round. */
export function countDroppedBy({ sitrep }: SeenInPlay, event: string): number {
  const entry = sitrepWithSecrets(sitrep).journal.entries.find(({ id }) => id === event);
  return entry && "drops" in entry ? entry.drops.length : 0;
}

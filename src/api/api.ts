// This file defines the API that macros and other modules call, at `game.modules.get("dig-in").api`. Everything that
// the API returns is a copy of what the user may know. docs/api.md promises each name here to every later release: add
// names, but never rename or remove one.
import * as rules from "../rules/index.js";
import { refuse } from "../commands/refusal.js";
import { send } from "../commands/transport/send.js";
import type { Point } from "../geometry/plane.js";
import { getSceneDefence } from "../state/defences/snapshot.js";
import { getLibrary } from "../state/library/library.js";
import { listSeenRequests } from "../state/seen/requests.js";
import { seesScene } from "../state/seen/scenes.js";
import { listKnownWorks } from "../state/seen/works.js";
import { listSeenZones } from "../state/seen/zones.js";
import { type DefenceFile, EMPTY_LIBRARY, type Library, toDefenceFile } from "../storage/library/library.js";
import { registerSystem } from "../systems/active.js";
import { OPENERS_BY_API_NAME, openOnViewedScene } from "../ui/entry-points/scene-controls.js";
import { type AnyToken, requireOriginArgument, requireSceneArgument, requireTokenArgument } from "./arguments.js";
import { buildApiPreparation, buildApiProtection, buildApiRequest, buildApiSitrep, buildApiWork } from "./results.js";
import type { PreparationView, ProtectionView, RequestView, SitrepView, WorkView, ZoneView } from "./views.js";

/** Each read of a rules table returns a fresh copy, so that no macro can change the rules that Dig In plays by. */
const offeredRules = Object.defineProperties(
  {} as typeof rules,
  Object.fromEntries(
    Object.entries(rules).map(([name, value]) => [
      name,
      { enumerable: true, get: () => (typeof value === "function" ? value : structuredClone(value)) },
    ]),
  ),
);

/** Creates a function that reads a scene, and gives the `empty` result to a user who cannot view that scene. */
const createSceneReader =
  <Result>(read: (scene: Scene) => Result, empty: Result) =>
  (scene: Scene): Result =>
    structuredClone(seesScene(requireSceneArgument(scene)) ? read(scene) : empty);

export const api = {
  rules: offeredRules,
  protectionOf: (token: AnyToken, attacker?: AnyToken | Point | null): ProtectionView | null =>
    buildApiProtection(requireTokenArgument(token), attacker ? requireOriginArgument(attacker) : undefined),
  worksOf: createSceneReader((scene): WorkView[] => listKnownWorks(scene).map(buildApiWork), []),
  sitrepOf: createSceneReader<SitrepView | null>(buildApiSitrep, null),
  preparationOf: createSceneReader<PreparationView | null>(buildApiPreparation, null),
  zonesOf: createSceneReader(
    (scene): ZoneView[] => listSeenZones(scene).map(({ id, region, role }) => ({ id, name: region.name, role })),
    [],
  ),

  /** Players can propose works from the GM's blueprints. The rest of the library is the GM's preparation. */
  library: (): Library =>
    structuredClone(game.user.isGM ? getLibrary() : { ...EMPTY_LIBRARY, blueprints: getLibrary().blueprints }),

  /** A defence holds the GM's secrets, so only a GM may export one. */
  exportDefence(scene: Scene): DefenceFile {
    if (!game.user.isGM) refuse("gm-only");
    return toDefenceFile(getSceneDefence(requireSceneArgument(scene)));
  },

  requestsOf: createSceneReader((scene): RequestView[] => listSeenRequests(scene).map(buildApiRequest), []),

  send,
  registerSystem,
  open(name: keyof typeof OPENERS_BY_API_NAME): void {
    if (!Object.hasOwn(OPENERS_BY_API_NAME, name))
      throw new TypeError(`Dig In can open: ${Object.keys(OPENERS_BY_API_NAME).join(", ")}.`);
    openOnViewedScene(OPENERS_BY_API_NAME[name]);
  },
};

export type Api = typeof api;

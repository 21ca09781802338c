// This file defines the API that macros and other modules call, at `game.modules.get("dig-in").api`. Everything that
// the API returns is a copy. docs/api.md promises each name here to every later release: add names, but never rename or
// remove one.
import { send } from "../commands/transport/send.js";
import type { Point } from "../geometry/plane.js";
import * as rules from "../rules/index.js";
import { getLibrary } from "../state/library/library.js";
import { listOpenRequests } from "../state/requests.js";
import { listZones } from "../state/sitrep/zones.js";
import { listWorks } from "../state/works/works.js";
import type { Library } from "../storage/library/library.js";
import { registerSystem } from "../systems/active.js";
import { openTool, WINDOWS } from "../ui/entry-points/scene-controls.js";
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

export const api = {
  rules: offeredRules,
  protectionOf: (token: AnyToken, attacker?: AnyToken | Point | null): ProtectionView | null =>
    buildApiProtection(requireTokenArgument(token), attacker ? requireOriginArgument(attacker) : undefined),
  worksOf: (scene: Scene): WorkView[] => listWorks(requireSceneArgument(scene)).map(buildApiWork),
  sitrepOf: (scene: Scene): SitrepView | null => buildApiSitrep(requireSceneArgument(scene)),
  preparationOf: (scene: Scene): PreparationView | null => buildApiPreparation(requireSceneArgument(scene)),
  zonesOf: (scene: Scene): ZoneView[] =>
    listZones(requireSceneArgument(scene)).map(({ id, region, role }) => ({ id, name: region.name, role })),
  library: (): Library => structuredClone(getLibrary()),
  requestsOf: (scene: Scene): RequestView[] => listOpenRequests(requireSceneArgument(scene)).map(buildApiRequest),
  send,
  registerSystem,
  open(name: keyof typeof WINDOWS): void {
    if (!Object.hasOwn(WINDOWS, name)) throw new TypeError(`Dig In can open: ${Object.keys(WINDOWS).join(", ")}.`);
    openTool(name);
  },
};

export type Api = typeof api;

import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import type { Save } from "../../rules/fighting/weapon.js";
import type { BlastVictim } from "../../storage/scene-entries.js";
import type { Contest } from "../../storage/sitrep/record.js";
import type { RolledCheck } from "../../storage/values.js";
import { listOpenRequests, type OpenRequest } from "../requests.js";
import { listReplaceableRolls, type ReplaceableRoll } from "../rerolls.js";
import type { SeenInPlay } from "../sitrep/sitrep.js";
import type { SeenWork } from "../works/work.js";
import { seesVictim } from "./damage-rows.js";
import { seesDiceOf } from "./names.js";
import { seesScene } from "./scenes.js";
import { getEventAudience } from "./sitrep.js";
import { knowsToken, seesToken } from "./tokens.js";
import { getCurrentViewer } from "./viewer.js";
import { getWorkAudience, knowsWork } from "./works.js";

/** This is an open request with only the tokens that the user rolls for. `audience` is who may see those rolls. */
export type OwnRequest = { id: string; scene: Scene; tokens: TokenDocument[]; audience: Audience } & (
  | { kind: "call"; work: SeenWork }
  // `work` is null if the user does not know it.
  | { kind: "grenade" | "trap"; work: SeenWork | null }
  | { kind: "contest"; inPlay: SeenInPlay; contest: Contest }
  // `shelters` holds the cover that each of the tokens had against the blast, keyed by token id.
  | { kind: "save"; weapon: string; save: Save; shelters: Map<string, BlastVictim["shelter"]> }
);

function toOwnSaveRequest({ id, scene, tokens, blast }: OpenRequest & { kind: "save" }): OwnRequest {
  const { name = "", save = {} } = blast.weapon ?? {};
  const victims = blast.caught.filter(({ who }) => tokens.some((token) => token.id === who.token));
  const audience = victims.every(({ seenBy }) => seenBy === "all") ? "everyone" : listGmsAndOwners(tokens);
  const shelters = new Map(victims.map(({ who, shelter }) => [who.token ?? "", shelter]));
  return { id, scene, tokens, audience, kind: "save", weapon: name, save, shelters };
}

function toOwnRequests(open: OpenRequest): OwnRequest[] {
  const { isGM } = game.user;
  const request = { ...open, tokens: open.tokens.filter((token) => getCurrentViewer().owns(token)) };
  if (!isGM && request.tokens.length === 0) return [];
  if (request.kind === "contest") return [{ ...request, audience: getEventAudience(request.inPlay, request.contest) }];
  if (request.kind === "save") return [toOwnSaveRequest(request)];
  const { kind, work, tokens } = request;
  // A trap's test is the GM's secret.
  if (kind === "trap") return isGM ? [{ ...request, kind, audience: listGmsAndOwners() }] : [];
  const audience = getWorkAudience(work, tokens);
  if (kind === "call") return knowsWork(work) ? [{ ...request, kind, audience }] : [];
  return [{ ...request, kind, audience, work: knowsWork(work) ? work : null }];
}

export const listOwnRequests = (scene: Scene): OwnRequest[] =>
  seesScene(scene) ? listOpenRequests(scene).flatMap(toOwnRequests) : [];

/** A save is left out for a token whose row on the blast's card this user is not shown. */
function listKnownRollers(request: OpenRequest): TokenDocument[] {
  const isShown = (token: TokenDocument): boolean =>
    request.kind !== "save" ||
    request.blast.caught.some((victim) => victim.who.token === token.id && seesVictim(request.scene, victim));
  return request.tokens.filter((token) => knowsToken(token) && isShown(token));
}

function knowsOfRequest(request: OpenRequest): boolean {
  if (toOwnRequests(request).length > 0) return true;
  if (request.kind === "contest") return getEventAudience(request.inPlay, request.contest) === "everyone";
  if (request.kind === "save") return listKnownRollers(request).length > 0;
  return request.kind !== "trap" && knowsWork(request.work) && request.tokens.some((token) => seesToken(token));
}

/**
 * Lists the open requests that the user knows of, whoever has to roll. Each has only the tokens that the user knows.
 */
export const listSeenRequests = (scene: Scene): OpenRequest[] =>
  listOpenRequests(scene)
    .filter(knowsOfRequest)
    .map((request) => ({ ...request, tokens: listKnownRollers(request) }));

/**
 * Lists the failed rolls for contests, grenades, saves, dodges and actions at works that one of this user's tokens
 * could still re-roll.
 */
export function listFailedRolls(
  token: TokenDocument,
): { id: string; kind: Exclude<ReplaceableRoll["kind"], "breach">; check: RolledCheck }[] {
  const scene = token.parent;
  if (!scene || !getCurrentViewer().owns(token)) return [];
  return listReplaceableRolls(scene).flatMap(({ kind, roll, hasFailed }) =>
    kind !== "breach" && hasFailed && roll.who.token === token.id && seesDiceOf(scene, roll)
      ? { id: roll.id, kind, check: roll.check }
      : [],
  );
}

import * as v from "valibot";
import { whoIs } from "../foundry/tokens.js";
import { openRequests, type OpenRequest } from "../state/requests.js";
import { Id } from "../storage/values.js";
import { GivenCheck, Name } from "./arguments.js";
import { command, commit, needGm, needOwnToken, type Context } from "./command.js";
import { refuse } from "./refusal.js";
import { recheckContest } from "./sitrep/interact.js";
import { commitToSitrep } from "./sitrep/shared.js";

const needRequest = ({ scene }: Context, id: string): OpenRequest =>
  openRequests(scene).find((request) => request.id === id) ?? refuse("no-request");

/** A call for tests is answered by `contribute` instead. */
export const answerRequest = command(
  "anyone",
  { request: Id, token: Id, skill: v.optional(Name, "?"), check: GivenCheck },
  async (context, { skill, check, ...args }) => {
    const token = needOwnToken(context, args.token);
    const request = needRequest(context, args.request);
    if (request.kind === "call" || !request.tokens.includes(token)) refuse("no-request");
    if (request.kind === "trap") needGm(context);
    const entry = { type: "answer", request: request.id, who: whoIs(token), skill, check } as const;
    if (request.kind !== "contest") return commit(context, request.work, entry);
    if (request.contest.answers.some((answer) => answer.check.dice !== check.dice))
      refuse("bad-argument", { field: "check" });
    await recheckContest(context, request.inPlay, request.contest);
    return commitToSitrep(context, request.inPlay.sitrep, entry);
  },
);

/** The GM can cancel any request, and whoever began a contest can give it up until a die is rolled. */
export const cancelRequest = command("anyone", { request: Id }, (context, args) => {
  const request = needRequest(context, args.request);
  const entry = { type: "cancel", request: request.id } as const;
  if (request.kind !== "contest" || request.contest.answers.length > 0) needGm(context);
  if (request.kind !== "contest") return commit(context, request.work, entry);
  needOwnToken(context, request.contest.who.token ?? "");
  return commitToSitrep(context, request.inPlay.sitrep, entry);
});

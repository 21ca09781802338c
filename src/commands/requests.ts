import * as v from "valibot";
import { putTokenBack } from "../foundry/token-moves.js";
import { isSuccess } from "../rules/dice/checks.js";
import { toWho } from "../state/characters/identity.js";
import { getTrapWeapon } from "../state/library/weapons.js";
import { canAnswerRequest, listOpenRequests, type OpenRequest } from "../state/requests.js";
import { listReplaceableRolls } from "../state/rerolls.js";
import type { Work } from "../state/works/work.js";
import { Id } from "../storage/values.js";
import { getActorCounting } from "../systems/system.js";
import { CheckArgument, Name } from "./arguments.js";
import { checkSenderIsGm, command, type CommandContext } from "./command.js";
import { recordDodge } from "./fighting/dodges.js";
import { answerSave, rerollSave, waiveSaves } from "./fighting/late-saves.js";
import { requireOwnToken, requireWork } from "./lookups.js";
import { refuse } from "./refusal.js";
import { buildReplacementCheck } from "./replaced-check.js";
import { repeatAction } from "./siege/reroll.js";
import { recheckContest } from "./sitrep/interact-checks.js";
import { commitToSitrep } from "./sitrep/shared.js";
import { requireReachableBarricade } from "./works/barricade-reach.js";
import { commitToWork } from "./writes.js";

const requireOpenRequest = ({ scene }: CommandContext, id: string): OpenRequest =>
  listOpenRequests(scene).find((request) => request.id === id) ?? refuse("no-request");

/**
 * Moves a token back to the trap that it was tested for. Ruling: a token that notices a trap or sets it off gets no
 * further.
 */
async function stopAtTrap({ scene, requests }: Work, request: string, token: TokenDocument): Promise<void> {
  const test = requests.get(request);
  if (test?.kind === "trap" && test.stop) await putTokenBack(scene, token, test.stop);
}

/**
 * Records a token's roll for a grenade, a trap, a save or a contest. A call for tests is answered by `contribute`
 * instead.
 */
export const answerRequest = command({
  sender: "anyone",
  args: { request: Id, token: Id, skill: v.optional(Name, "?"), check: CheckArgument },
  async run(context, { skill, check, ...args }) {
    const token = requireOwnToken(context, args.token);
    const request = requireOpenRequest(context, args.request);
    if (request.kind === "call" || !request.tokens.includes(token)) refuse("no-request");
    if (request.kind === "save") return answerSave(context, request.blast, token, check);
    if (request.kind === "trap") checkSenderIsGm(context);
    if (!canAnswerRequest(context.scene, request.id, token)) refuse("out-of-reach");
    // Only a contest compares Degrees of Success, so only a contest needs the actor's own way of counting them.
    const storedCheck = request.kind === "contest" ? { ...check, ...getActorCounting(token.actor) } : check;
    const entry = { type: "answer", request: request.id, who: toWho(token), skill, check: storedCheck } as const;
    if (request.kind !== "contest") {
      // The entry is written last, so that the roll can be sent again if the token could not be moved.
      await stopAtTrap(request.work, request.id, token);
      const work = requireWork(context, request.work.id);
      // Upkeep lands the blast of a trap that goes off.
      const goesOff = request.kind === "trap" && !isSuccess(check);
      const explosion = { weapon: getTrapWeapon(work), home: work.id };
      return commitToWork(context, work, { ...entry, ...(goesOff && { explosion }) });
    }
    if (request.contest.answers.some((answer) => answer.check.dice !== check.dice))
      refuse("bad-argument", { field: "check" });
    await recheckContest(context, request.inPlay, request.contest);
    return commitToSitrep(context, request.inPlay.sitrep, entry);
  },
});

/**
 * Replaces a roll for a contest, a grenade, a barricade, a save, a dodge or an action at a work with its re-roll.
 * `roll` is the id that the roll's command gave. The roll keeps its bonus DoS.
 */
export const amendRoll = command({
  sender: "anyone",
  args: { roll: Id, check: CheckArgument },
  run(context, args) {
    const found =
      listReplaceableRolls(context.scene).find(({ roll }) => roll.id === args.roll) ?? refuse("too-late-to-reroll");
    const { id, who, check: earlier } = found.roll;
    const token = requireOwnToken(context, who.token ?? "");
    if (args.check.dice !== earlier.dice) refuse("bad-argument", { field: "check" });
    const check = buildReplacementCheck(earlier, { ...args.check, bonus: Math.max(args.check.bonus, earlier.bonus) });
    if (found.kind === "save") return rerollSave(context, found.blast, token, check);
    if (found.kind === "dodge") return recordDodge(context, { ...found.roll, check, isReroll: true });
    if (found.kind === "action") return repeatAction(context, found.roll, found.work, check);
    if (found.kind === "breach") {
      // The re-roll of a breach is stored as a further attempt, because a failed attempt has changed nothing.
      const { wall, skill } = found.roll;
      if (requireReachableBarricade(context, found.work, token).wall !== wall) refuse("no-barricade");
      return commitToWork(context, found.work, { type: "breach", who: toWho(token), wall, skill, check });
    }
    const entry = { type: "reroll", request: found.roll.request, answer: id, check } as const;
    return found.kind === "contest"
      ? commitToSitrep(context, found.inPlay.sitrep, entry)
      : commitToWork(context, found.work, entry);
  },
});

/** The GM can cancel any request, and the user who began a contest can cancel it until a die is rolled. */
export const cancelRequest = command({
  sender: "anyone",
  args: { request: Id },
  run(context, args) {
    const request = requireOpenRequest(context, args.request);
    const entry = { type: "cancel", request: request.id } as const;
    if (request.kind !== "contest" || request.contest.answers.length > 0) checkSenderIsGm(context);
    if (request.kind === "save") return waiveSaves(context, request.blast, request.tokens);
    if (request.kind !== "contest") return commitToWork(context, request.work, entry);
    requireOwnToken(context, request.contest.who.token ?? "");
    return commitToSitrep(context, request.inPlay.sitrep, entry);
  },
});

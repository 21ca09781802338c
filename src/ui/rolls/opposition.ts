// This file decides who opposes an Interact, and which of the opponents rolls.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { isObjective } from "../../foundry/tokens.js";
import { isDefeated } from "../../state/characters/in-fight.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { formatTokenName } from "../../state/seen/names.js";
import type { OwnRequest } from "../../state/seen/requests.js";
import { listSeenBystanders } from "../../state/seen/sitrep.js";
import { listSeenTokens, listSeenTokensById, seesToken } from "../../state/seen/tokens.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { findContestRolls, type LoggedEvent } from "../../storage/sitrep/record.js";
import type { Checkbox, Choice } from "../framework/choices.js";
import { submitCommand } from "../framework/submit-command.js";
import { listSelectedTokens } from "../framework/viewport.js";

type OpenContest = Extract<OwnRequest, { kind: "contest" }>;

/**
 * Lists the tokens that the GM can set against an Interact: those near enough that are not on its side, and any that
 * are selected.
 */
export function listOpponentCandidates(
  inPlay: SeenInPlay,
  { who, side, objective: id }: Pick<Extract<LoggedEvent, { type: "interact" }>, "who" | "side" | "objective">,
): TokenDocument[] {
  const { scene } = inPlay.sitrep;
  const [token, objective] = listSeenTokensById(scene, [who?.token ?? "", id]);
  if (!token || !objective) return [];
  const near = listSeenBystanders(inPlay, token, objective).filter((other) => findTokenSide(other) !== side);
  const selected = listSelectedTokens(scene).filter((other) => other !== token && !isObjective(other));
  return [...new Set([...near, ...selected])];
}

/** Returns the label of a token's checkbox, which says why the rules left the token out if they did. */
function formatOpponentLabel(token: TokenDocument): string {
  const name = formatTokenName(token);
  if (isDefeated(token)) return t("Request.defeated", { name });
  return !seesToken(token, ANY_PLAYER) ? t("Request.hidden", { name }) : name;
}

export interface OppositionView {
  /** These are the tokens that the GM can set against the Interact. */
  opponents: Checkbox[] | false;
  unopposed: boolean;
  /** This list chooses which of this user's opposing tokens rolls for all of them. */
  champions: Choice[] | false;
}

/** This class holds one user's choices about the opponents in their open contests. */
export class Opposition {
  /**
   * This set holds the ids of the contests whose last opponent was unticked. That change is not sent, because the
   * Interact would win the contest before the GM could tick another opponent.
   */
  readonly #emptied = new Set<string>();
  readonly #championByRequest = new Map<string, string>();

  #listTicked({ id, scene, contest }: OpenContest): TokenDocument[] {
    return this.#emptied.has(id) ? [] : listSeenTokensById(scene, contest.opponents);
  }

  #listMyOpponents(request: OpenContest): TokenDocument[] {
    const opponents = this.#emptied.has(request.id) ? [] : request.contest.opponents;
    return opponents.flatMap((id) => request.tokens.filter((token) => token.id === id));
  }

  async setOpponent(request: OpenContest, token: string, on: boolean): Promise<void> {
    const others = this.#listTicked(request).filter(({ id }) => id !== token);
    const opponents = [...others.map(idOf), ...(on ? [token] : [])];
    if (opponents.length === 0) {
      this.#emptied.add(request.id);
      return;
    }
    await submitCommand(request.scene, "setOpponents", { request: request.id, opponents });
    this.#emptied.delete(request.id);
  }

  chooseRoller(request: string, token: string): void {
    this.#championByRequest.set(request, token);
  }

  /**
   * Lists this user's tokens that roll: the one that Interacts, and the chosen opponent. Until the user chooses, that
   * is the opponent with the best total.
   */
  listRollers(request: OpenContest, getTotal: (token: TokenDocument) => number | undefined): TokenDocument[] {
    const getRank = (token: TokenDocument): number => getTotal(token) ?? Number.MIN_SAFE_INTEGER;
    const opponents = this.#listMyOpponents(request).sort((a, b) => getRank(b) - getRank(a));
    const champion = opponents.find(({ id }) => id === this.#championByRequest.get(request.id)) ?? opponents[0];
    if (champion) this.chooseRoller(request.id, idOf(champion));
    return request.tokens.filter((token) => token.id === request.contest.who.token || token === champion);
  }

  view(request: OpenContest, rollers: TokenDocument[]): OppositionView {
    const { scene, inPlay, contest } = request;
    const ticked = this.#listTicked(request);
    const myOpponents = this.#listMyOpponents(request);
    const tickable = game.user.isGM && !findContestRolls(contest).opponent;
    const listed = new Set([
      ...listOpponentCandidates(inPlay, contest),
      ...listSeenTokensById(scene, contest.opponents),
    ]);
    return {
      opponents:
        tickable &&
        listSeenTokens(scene)
          .filter((token) => listed.has(token))
          .map((token) => ({ id: idOf(token), label: formatOpponentLabel(token), on: ticked.includes(token) })),
      unopposed: tickable && ticked.length === 0,
      champions:
        myOpponents.length > 1 &&
        myOpponents.map((token) => ({
          value: idOf(token),
          label: formatTokenName(token),
          chosen: rollers.includes(token),
        })),
    };
  }
}

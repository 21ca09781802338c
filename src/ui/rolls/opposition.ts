// Who opposes an Interact, and which of them rolls.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { isObjective, sideOf } from "../../foundry/tokens.js";
import { isDefeated } from "../../state/defeat.js";
import { nameOf } from "../../state/seen/names.js";
import type { MyRequest } from "../../state/seen/requests.js";
import { seenBystanders } from "../../state/seen/sitrep.js";
import { seenTokens, seenTokensById, seesToken } from "../../state/seen/tokens.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { type LoggedEvent, rollsOf } from "../../storage/sitrep/record.js";
import type { Choice, Tick } from "../framework/choices.js";
import { order } from "../framework/order.js";
import { selectedTokens } from "../framework/viewport.js";

type OpenContest = Extract<MyRequest, { kind: "contest" }>;

/** Whom the GM can set against an Interact: those near enough who are not on its side, and whoever is selected. */
export function candidatesFor(
  inPlay: SeenInPlay,
  { who, side, objective: id }: Pick<Extract<LoggedEvent, { type: "interact" }>, "who" | "side" | "objective">,
): TokenDocument[] {
  const { scene } = inPlay.sitrep;
  const [token, objective] = seenTokensById(scene, [who?.token ?? "", id]);
  if (!token || !objective) return [];
  const near = seenBystanders(inPlay, token, objective).filter((other) => sideOf(other) !== side);
  const selected = selectedTokens(scene).filter((other) => other !== token && !isObjective(other));
  return [...new Set([...near, ...selected])];
}

/** Says why the rules left the token out. */
function tickLabel(token: TokenDocument): string {
  const name = nameOf(token);
  if (isDefeated(token)) return t("Request.defeated", { name });
  return !seesToken(token, ANY_PLAYER) ? t("Request.hidden", { name }) : name;
}

export interface OppositionView {
  /** Whom the GM can set against it. */
  opponents: Tick[] | false;
  unopposed: boolean;
  /** Which of this user's opponents rolls for all. */
  champions: Choice[] | false;
}

/** One user's choices about the opponents in their open contests. */
export class Opposition {
  /** The contests whose last opponent was unticked. That is not sent, as it would win the contest before the GM ticks another. */
  readonly #emptied = new Set<string>();
  readonly #chosen = new Map<string, string>();

  #ticked({ id, scene, contest }: OpenContest): TokenDocument[] {
    return this.#emptied.has(id) ? [] : seenTokensById(scene, contest.opponents);
  }

  #mine(request: OpenContest): TokenDocument[] {
    const opponents = this.#emptied.has(request.id) ? [] : request.contest.opponents;
    return opponents.flatMap((id) => request.tokens.filter((token) => token.id === id));
  }

  async tick(request: OpenContest, token: string, on: boolean): Promise<void> {
    const others = this.#ticked(request).filter(({ id }) => id !== token);
    const opponents = [...others.map(idOf), ...(on ? [token] : [])];
    if (opponents.length === 0) {
      this.#emptied.add(request.id);
      return;
    }
    await order(request.scene, "setOpponents", { request: request.id, opponents });
    this.#emptied.delete(request.id);
  }

  choose(request: string, token: string): void {
    this.#chosen.set(request, token);
  }

  /** The one who Interacts, and the opponent who was chosen: at first the one with the best total. */
  rollers(request: OpenContest, totalOf: (token: TokenDocument) => number | undefined): TokenDocument[] {
    const rank = (token: TokenDocument): number => totalOf(token) ?? Number.MIN_SAFE_INTEGER;
    const opponents = this.#mine(request).sort((a, b) => rank(b) - rank(a));
    const champion = opponents.find(({ id }) => id === this.#chosen.get(request.id)) ?? opponents[0];
    if (champion) this.choose(request.id, idOf(champion));
    return request.tokens.filter((token) => token.id === request.contest.who.token || token === champion);
  }

  view(request: OpenContest, rollers: TokenDocument[]): OppositionView {
    const { scene, inPlay, contest } = request;
    const ticked = this.#ticked(request);
    const mine = this.#mine(request);
    const tickable = game.user.isGM && !rollsOf(contest).opponent;
    const listed = new Set([...candidatesFor(inPlay, contest), ...seenTokensById(scene, contest.opponents)]);
    return {
      opponents:
        tickable &&
        seenTokens(scene)
          .filter((token) => listed.has(token))
          .map((token) => ({ id: idOf(token), label: tickLabel(token), on: ticked.includes(token) })),
      unopposed: tickable && ticked.length === 0,
      champions:
        mine.length > 1 &&
        mine.map((token) => ({ value: idOf(token), label: nameOf(token), chosen: rollers.includes(token) })),
    };
  }
}

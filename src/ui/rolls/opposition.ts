// Who opposes an Interact, and which of them rolls.
import { rollsOf, type LoggedEvent } from "../../storage/sitrep/fold.js";
import { bystandersOf } from "../../state/sitrep/turns.js";
import { idOf } from "../../foundry/flags.js";
import type { OpenRequest } from "../../state/requests.js";
import type { Standing } from "../../state/sitrep/sitreps.js";
import { t } from "../../foundry/i18n.js";
import { isDefeated, isObjective, sideOf, tokensById } from "../../foundry/tokens.js";
import { order } from "../framework/order.js";
import { selectedTokens } from "../framework/viewport.js";

type OpenContest = Extract<OpenRequest, { kind: "contest" }>;

/** Whom the GM can set against an Interact: those near enough who are not on its side, and whoever is selected. */
export function candidatesFor(
  standing: Standing,
  { who, side, objective: id }: Pick<Extract<LoggedEvent, { type: "interact" }>, "who" | "side" | "objective">,
): TokenDocument[] {
  const { scene } = standing.sitrep;
  const [token, objective] = tokensById(scene, [who?.token ?? "", id]);
  if (!token || !objective) return [];
  const near = bystandersOf(standing, token, objective).filter((other) => sideOf(other) !== side);
  const selected = selectedTokens(scene).filter((other) => other !== token && !isObjective(other));
  return [...new Set([...near, ...selected])];
}

/** Says why the rules left the token out. */
function tickLabel(token: TokenDocument): string {
  const { name, hidden } = token;
  if (isDefeated(token)) return t("Request.defeated", { name });
  return hidden ? t("Request.hidden", { name }) : name;
}

/** One user's choices about the opponents in their open contests. */
export class Opposition {
  /** A contest with no opponents is won at once, so the last tick comes off here only: the GM may mean to swap. */
  readonly #emptied = new Set<string>();
  readonly #chosen = new Map<string, string>();

  #ticked({ id, scene, contest }: OpenContest): TokenDocument[] {
    return this.#emptied.has(id) ? [] : tokensById(scene, contest.opponents);
  }

  #mine(request: OpenContest): TokenDocument[] {
    return this.#ticked(request).filter((token) => request.tokens.includes(token));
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

  view(request: OpenContest, rollers: TokenDocument[]): object {
    const { scene, standing, contest } = request;
    const [ticked, mine] = [this.#ticked(request), this.#mine(request)];
    const tickable = game.user.isGM && !rollsOf(contest).opponent;
    const listed = new Set([...candidatesFor(standing, contest), ...tokensById(scene, contest.opponents)]);
    return {
      opponents:
        tickable &&
        scene.tokens
          .filter((token) => listed.has(token))
          .map((token) => ({ id: token.id, name: tickLabel(token), on: ticked.includes(token) })),
      unopposed: tickable && ticked.length === 0,
      champions:
        mine.length > 1 &&
        mine.map((token) => ({ value: token.id, label: token.name, chosen: rollers.includes(token) })),
    };
  }
}

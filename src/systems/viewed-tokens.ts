// The tokens of the scene in view. A game system often names only an actor.

export const selectedOnCanvas = (): TokenDocument[] => canvas.tokens?.controlled.map(({ document }) => document) ?? [];

export const targetedOnCanvas = (): TokenDocument[] => [...game.user.targets].map(({ document }) => document);

export const viewedTokens = (): TokenDocument[] => canvas.scene?.tokens.contents ?? [];

/** The actor's token on the viewed scene. Of several, one of the `likely`. */
export function tokenOf(actor: unknown, likely = selectedOnCanvas()): TokenDocument | undefined {
  if (!(actor instanceof Actor)) return undefined;
  return actor.token ?? [...likely, ...viewedTokens()].find((token) => token.actor === actor);
}

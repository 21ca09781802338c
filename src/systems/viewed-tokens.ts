// These helpers find tokens on the scene in view. Adapters need them because a game system often names only an actor.

export const listSelectedOnCanvas = (): TokenDocument[] =>
  canvas.tokens?.controlled.map(({ document }) => document) ?? [];

export const listTargetedOnCanvas = (): TokenDocument[] => [...game.user.targets].map(({ document }) => document);

export const listTokensOnCanvas = (): TokenDocument[] => canvas.scene?.tokens.contents ?? [];

/** Finds the actor's token on the viewed scene. If the actor has several, one of the `preferred` tokens wins. */
export function findTokenOnCanvas(actor: unknown, preferred = listSelectedOnCanvas()): TokenDocument | undefined {
  if (!(actor instanceof Actor)) return undefined;
  return actor.token ?? [...preferred, ...listTokensOnCanvas()].find((token) => token.actor === actor);
}

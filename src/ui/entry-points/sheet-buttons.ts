import { t } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import { ownsActor } from "../../foundry/ownership.js";
import { isObjective, isStandIn } from "../../foundry/tokens.js";
import { CharacterPage } from "../character/character-page.js";
import { MODULE_ICON } from "../framework/element.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { requireViewedScene } from "../framework/viewport.js";

/**
 * Returns true if the actor is a character that this user owns. The stand-in actor counts as a character only on the
 * token that is blank.
 */
const isOwnedCharacter = (actor: Actor): boolean =>
  ownsActor(game.user, actor) && (!isStandIn(actor) || (!!actor.token && !isObjective(actor.token)));

export function addSheetButtons(): void {
  const buildButton = (actor: Actor): { label: string; icon: string; open: () => void } => ({
    label: t("Common.title"),
    icon: `fa-solid fa-${MODULE_ICON}`,
    open: () => {
      void tryOrWarn(() => new CharacterPage(actor.token?.parent ?? requireViewedScene(), { actor }).show());
    },
  });
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    const { open, ...appearance } = buildButton(actor);
    if (isOwnedCharacter(actor)) buttons.unshift({ ...appearance, class: `${MODULE_ID}-open`, onclick: open });
  });
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    const { open, ...appearance } = buildButton(actor);
    if (isOwnedCharacter(actor)) controls.push({ ...appearance, action: `${MODULE_ID}-open`, onClick: open });
  });
}

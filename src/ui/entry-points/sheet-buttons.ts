import { t } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import { isObjective, isStandIn, owns } from "../../foundry/tokens.js";
import { CharacterWindow } from "../character/character-window.js";
import { SHOVEL } from "../framework/element.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { needViewedScene } from "../framework/viewport.js";

/** Of the stand-in's sheets, only a sample soldier's is a character's. */
const isCharacter = (actor: Actor): boolean =>
  owns(game.user, actor) && (!isStandIn(actor) || (!!actor.token && !isObjective(actor.token)));

export function addSheetButtons(): void {
  const entry = (actor: Actor): { label: string; icon: string; open: () => void } => ({
    label: t("Common.title"),
    icon: `fa-solid fa-${SHOVEL}`,
    open: () => {
      void tryOrWarn(() => new CharacterWindow(actor.token?.parent ?? needViewedScene(), { actor }).show());
    },
  });
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    const { open, ...look } = entry(actor);
    if (isCharacter(actor)) buttons.unshift({ ...look, class: `${MODULE_ID}-open`, onclick: open });
  });
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    const { open, ...look } = entry(actor);
    if (isCharacter(actor)) controls.push({ ...look, action: `${MODULE_ID}-open`, onClick: open });
  });
}

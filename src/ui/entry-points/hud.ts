import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { isObjective, owns } from "../../foundry/tokens.js";
import { inUse } from "../../state/changes.js";
import { CharacterWindow } from "../character/character-window.js";
import type { TokenAction } from "../character/token-action.js";
import { actionsOf } from "../character/token-actions.js";
import { element, icon, labelled, SHOVEL } from "../framework/element.js";
import { act } from "../framework/gesture.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { selectedTokens } from "../framework/viewport.js";

function hudActions(token: TokenDocument): TokenAction[] {
  const scene = token.parent;
  if (!scene || !inUse(scene) || !owns(game.user, token.actor)) return [];
  if (isObjective(token)) return actionsOf(token);
  const run = (): unknown => new CharacterWindow(scene, { token: idOf(token) }).show();
  return [{ id: "open", icon: SHOVEL, label: t("Common.title"), run }, ...actionsOf(token)];
}

/**
 * Lists the actions that one HUD button runs. As with Foundry's own buttons, a group action is run by every selected
 * token that offers it.
 */
function alike(token: TokenDocument, action: TokenAction): TokenAction[] {
  const others = action.forGroup && token.parent ? selectedTokens(token.parent).filter((other) => other !== token) : [];
  return [action, ...others.flatMap((other) => actionsOf(other).filter(({ id }) => id === action.id))];
}

export function addHudButtons(): void {
  Hooks.on("renderTokenHUD", (hud, html) => {
    const { object } = hud;

    function createButton(action: TokenAction): HTMLElement {
      const button = labelled(element("button", "control-icon dig-in", icon(action.icon)), action.label);
      button.type = "button";
      button.dataset.digIn = action.id;
      button.addEventListener("click", (click) => {
        const press = { key: [object.document.id, action.id].join(), click, button };
        void act(press, () => Promise.all(alike(object.document, action).map((groupAction) => groupAction.run()))).then(
          () => tryOrWarn(drawButtons),
        );
      });
      return button;
    }

    function drawButtons(): void {
      // The HUD may have moved on to another token while an action ran.
      if (hud.object !== object) return;
      for (const oldButton of html.querySelectorAll(".dig-in")) oldButton.remove();
      html.querySelector(".col.left")?.append(...hudActions(object.document).map(createButton));
    }

    void tryOrWarn(drawButtons);
  });
}

import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { ownsActor } from "../../foundry/ownership.js";
import { isObjective } from "../../foundry/tokens.js";
import { isSceneInUse } from "../../state/changes.js";
import { CharacterPage } from "../character/character-page.js";
import type { TokenAction } from "../character/token-action.js";
import { listTokenActions } from "../character/token-actions.js";
import { createElement, createIcon, MODULE_ICON, setTooltip } from "../framework/element.js";
import { handlePress } from "../framework/gesture.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { listSelectedTokens } from "../framework/viewport.js";

function listHudActions(token: TokenDocument): TokenAction[] {
  const scene = token.parent;
  if (!scene || !isSceneInUse(scene) || !ownsActor(game.user, token.actor)) return [];
  if (isObjective(token)) return listTokenActions(token);
  const run = (): unknown => new CharacterPage(scene, { token: idOf(token) }).show();
  return [
    { id: "open", icon: MODULE_ICON, label: t("Common.title"), run },
    ...listTokenActions(token).filter(({ isOffHud }) => !isOffHud),
  ];
}

/**
 * Lists the actions that one HUD button runs. As with Foundry's own buttons, a group action is run by every selected
 * token that offers it.
 */
function listGroupActions(token: TokenDocument, action: TokenAction): TokenAction[] {
  const others =
    action.forGroup && token.parent ? listSelectedTokens(token.parent).filter((other) => other !== token) : [];
  return [action, ...others.flatMap((other) => listTokenActions(other).filter(({ id }) => id === action.id))];
}

export function addHudButtons(): void {
  Hooks.on("renderTokenHUD", (hud, html) => {
    const { object } = hud;

    function createButton(action: TokenAction): HTMLElement {
      const button = setTooltip(createElement("button", "control-icon dig-in", createIcon(action.icon)), action.label);
      button.type = "button";
      button.dataset.digIn = action.id;
      button.addEventListener("click", (click) => {
        const press = { key: [object.document.id, action.id].join(), click, button };
        void handlePress(press, () =>
          Promise.all(listGroupActions(object.document, action).map((groupAction) => groupAction.run())),
        ).then(() => tryOrWarn(drawButtons));
      });
      return button;
    }

    function drawButtons(): void {
      // The HUD may have moved on to another token while an action ran.
      if (hud.object !== object) return;
      for (const oldButton of html.querySelectorAll(".dig-in")) oldButton.remove();
      html.querySelector(".col.left")?.append(...listHudActions(object.document).map(createButton));
    }

    void tryOrWarn(drawButtons);
  });
}

import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { isObjective, owns } from "../../foundry/tokens.js";
import { inUse } from "../../state/changes.js";
import { CharacterWindow } from "../character/character-window.js";
import { actionsOf, type TokenAction } from "../character/token-actions.js";
import { element, icon, labelled, SHOVEL } from "../framework/element.js";
import { tryOrWarn } from "../framework/try-or-warn.js";

function hudActions(token: TokenDocument): TokenAction[] {
  const scene = token.parent;
  if (!scene || !inUse(scene) || isObjective(token) || !owns(game.user, token.actor)) return [];
  const run = (): unknown => new CharacterWindow(scene, { token: idOf(token) }).show();
  return [{ id: "open", icon: SHOVEL, label: t("Common.title"), run }, ...actionsOf(token)];
}

export function addHudButtons(): void {
  Hooks.on("renderTokenHUD", (hud, html) => {
    const { object } = hud;

    function buttonFor(action: TokenAction): HTMLElement {
      const button = labelled(element("button", "control-icon dig-in", icon(action.icon)), action.label);
      button.type = "button";
      button.dataset.digIn = action.id;
      button.addEventListener("click", () => {
        button.disabled = true;
        void tryOrWarn(() => action.run()).then(() => tryOrWarn(draw));
      });
      return button;
    }

    function draw(): void {
      // The HUD may have moved on to another token while an action ran.
      if (hud.object !== object) return;
      for (const old of html.querySelectorAll(".dig-in")) old.remove();
      html.querySelector(".col.left")?.append(...hudActions(object.document).map(buttonFor));
    }

    void tryOrWarn(draw);
  });
}

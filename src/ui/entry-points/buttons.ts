// The buttons that Dig In adds to Foundry's own interface.
import { inUse } from "../../state/changes.js";
import { idOf } from "../../foundry/flags.js";
import { MODULE_ID } from "../../foundry/module.js";
import { t } from "../../foundry/i18n.js";
import { isObjective, owns } from "../../foundry/tokens.js";
import { attempt, withWindows, type Windows } from "../framework/try-or-warn.js";
import { element, icon, labelled } from "../framework/element.js";
import type { TokenAction } from "../character/token-actions.js";
import { needScene } from "../framework/viewport.js";

export const SHOVEL = "person-digging";

const TOOLS: [name: "builder" | "works" | "sitrep", icon: string, open: (windows: Windows, scene: Scene) => unknown][] =
  [
    ["builder", SHOVEL, ({ openBuilder }, scene) => openBuilder(scene)],
    ["works", "shield-halved", ({ openWorks }, scene) => openWorks(scene)],
    ["sitrep", "flag", ({ openSitrep }, scene) => openSitrep(scene)],
  ];

function addSceneControls(): void {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    for (const [tool, glyph, open] of TOOLS) {
      const name = `${MODULE_ID}-${tool}`;
      tokens.tools[name] = {
        name,
        title: `DIGIN.Tool.${tool}`,
        icon: `fa-solid fa-${glyph}`,
        order: Object.keys(tokens.tools).length + 1,
        button: true,
        onChange: () => {
          withWindows((windows) => open(windows, needScene()));
        },
      };
    }
  });
}

function addSheetButtons(): void {
  const entry = (actor: Actor): { label: string; icon: string; open: () => void } => ({
    label: t("Common.title"),
    icon: `fa-solid fa-${SHOVEL}`,
    open: () => {
      withWindows(({ openCharacter }) => openCharacter(actor.token?.parent ?? needScene(), { actor }));
    },
  });
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    const { open, ...look } = entry(actor);
    if (owns(game.user, actor)) buttons.unshift({ ...look, class: `${MODULE_ID}-open`, onclick: open });
  });
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    const { open, ...look } = entry(actor);
    if (owns(game.user, actor)) controls.push({ ...look, action: `${MODULE_ID}-open`, onClick: open });
  });
}

async function hudActions(token: TokenDocument): Promise<TokenAction[]> {
  const scene = token.parent;
  if (!scene || !inUse(scene) || isObjective(token) || !owns(game.user, token.actor)) return [];
  const { actionsOf } = await import("../character/token-actions.js");
  const run = ({ openCharacter }: Windows): unknown => openCharacter(scene, { token: idOf(token) });
  return [{ id: "open", icon: SHOVEL, label: t("Common.title"), run }, ...actionsOf(token)];
}

function addHudButtons(): void {
  Hooks.on("renderTokenHUD", (hud, html) => {
    const { object } = hud;
    const token = object.document;
    const draw = async (): Promise<void> => {
      const actions = await hudActions(token);
      // The HUD may have moved on to another token while the actions loaded.
      if (hud.object !== object) return;
      for (const old of html.querySelectorAll(".dig-in")) old.remove();
      for (const action of actions) {
        const button = labelled(element("button", "control-icon dig-in", icon(action.icon)), action.label);
        button.type = "button";
        button.dataset.digIn = action.id;
        button.addEventListener("click", () => {
          button.disabled = true;
          withWindows((windows) => Promise.resolve(action.run(windows)).finally(() => void attempt(draw)));
        });
        html.querySelector(".col.left")?.append(button);
      }
    };
    void attempt(draw);
  });
}

/** A card is the same for everyone, so its buttons say only what they do; the card's flag says what it is about. */
function addCardButtons(): void {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    for (const button of html.querySelectorAll<HTMLElement>(".dig-in [data-card]")) {
      button.onclick = ({ shiftKey }): void => {
        withWindows(({ pressCard }) => pressCard(message, button.dataset.card ?? "", shiftKey));
      };
    }
  });
}

export function addButtons(): void {
  addSceneControls();
  addSheetButtons();
  addHudButtons();
  addCardButtons();
}

// The token HUD.
import { strict } from "../client/strict.js";
import { h, iconButton } from "./dom.js";

/** Adds the selected tokens to the encounter, which is made if there is none, or takes them out of it. */
async function toggleCombat({ combatant }) {
  const tokens = canvas.tokens.controlled.map(({ document }) => document);
  if (combatant) {
    const ids = tokens.flatMap((token) => token.combatant?.id ?? []);
    return game.combat.deleteEmbeddedDocuments("Combatant", ids);
  }
  const combat = game.combat ?? (await Combat.create({ active: true }));
  const data = tokens
    .filter((token) => !token.combatant)
    .map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent.id, actorId, hidden }));
  return combat.createEmbeddedDocuments("Combatant", data);
}

function coreButtons(token) {
  const { actor } = token;
  const control = (label, glyph, on, press) =>
    iconButton(label, glyph, press, { class: "control-icon", "aria-pressed": String(on) });
  const status = (label, glyph, id) =>
    control(label, glyph, actor.statuses.has(id), () => actor.toggleStatusEffect(id));
  const { isGM } = game.user;
  return [
    isGM && control("Toggle Visibility", "eye-slash", token.hidden, () => token.update({ hidden: !token.hidden })),
    isGM && control("Toggle Combat State", "khanda", !!token.combatant, () => toggleCombat(token)),
    actor && status("Toggle Defeated", "skull", CONFIG.specialStatusEffects.DEFEATED),
  ];
}

export function createHud() {
  return strict("hud", {
    object: undefined,
    element: null,
    bind(token) {
      this.object = token;
      this.render();
    },
    close() {
      this.element?.remove();
      Object.assign(this, { object: undefined, element: null });
    },
    async render() {
      if (!this.object) return;
      const { w, h: height, document: token } = this.object;
      const style = `left: ${token._source.x}px; top: ${token._source.y}px; width: ${w}px; height: ${height}px`;
      const columns = [h("div", { class: "col left" }), h("div", { class: "col right" }, coreButtons(token))];
      this.element?.remove();
      this.element = document.querySelector("#hud").appendChild(h("div", { id: "token-hud", style }, columns));
      Hooks.callAll("renderTokenHUD", this, this.element, {}, {});
    },
  });
}

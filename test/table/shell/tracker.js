// The combat tracker's tab.
import { button, h, iconButton } from "./dom.js";

function row(combat, combatant) {
  const { name, defeated, isOwner } = combatant;
  const extra = CONFIG.table.combatantButton;
  const mark = () => combatant.update({ defeated: !defeated });
  const active = combat.started && combat.combatant === combatant;
  return h(
    "li",
    { class: `combatant row ${active ? "active" : ""}`, "data-combatant-id": combatant.id },
    h(defeated ? "s" : "span", {}, name),
    extra && isOwner && button(extra.label, () => extra.onClick(combat, combatant)),
    game.user.isGM && iconButton("Mark Defeated", "skull", mark, { "aria-pressed": String(defeated) }),
  );
}

function controls(combat) {
  const end = button("End Combat", () => combat.endCombat());
  if (!combat.started) return [button("Begin Combat", () => combat.startCombat()), end];
  const onchange = ({ target }) => target.reportValidity() && combat.update({ round: target.valueAsNumber });
  const steps = [
    iconButton("Previous Round", "backward-step", () => combat.previousRound()),
    iconButton("Previous Turn", "arrow-left", () => combat.previousTurn()),
    h("input", { type: "number", min: 0, required: true, value: combat.round, "aria-label": "Round", onchange }),
    iconButton("Next Turn", "arrow-right", () => combat.nextTurn()),
    iconButton("Next Round", "forward-step", () => combat.nextRound()),
  ];
  return [h("div", { class: "row" }, steps), end];
}

export function trackerTab(combat) {
  const { isGM } = game.user;
  const title = !combat ? "No encounter" : combat.started ? `Round ${combat.round}` : "Not started";
  const header = h("header", {}, h("h2", {}, title));
  if (!combat) return [header, isGM && button("Create Encounter", () => Combat.create({ active: true }))];
  const rows = combat.turns.filter(({ hidden }) => isGM || !hidden).map((combatant) => row(combat, combatant));
  const ownTurn = combat.started && combat.combatant?.isOwner && button("End Turn", () => combat.nextTurn());
  return [header, h("ol", {}, rows), ...(isGM ? controls(combat) : [ownTurn])];
}

// This file draws an objective's status, both on the scoreboard and on a zone's label. The status changes whenever a
// token crosses a zone's edge, and rendering the whole scoreboard for that would cost ten times as much as the move. So
// both leave empty slots, which only this file fills.
import { createIcon } from "../framework/element.js";
import type { ObjectiveStatus } from "./objective-status.js";

export function fillTextSlot(holder: ParentNode, name: string, text: string): void {
  const slot = holder.querySelector(`[data-slot=${name}]`);
  if (slot && slot.textContent !== text) slot.textContent = text;
}

/** Fills the slots `icon` and `status` of one objective's row or label. */
export function fillStatusSlots(holder: HTMLElement, { holding, icon, text }: ObjectiveStatus): void {
  fillTextSlot(holder, "status", text);
  const iconSlot = holder.querySelector("[data-slot=icon]");
  if (!iconSlot || (holder.dataset.holding === holding && iconSlot.querySelector(`.fa-${icon}`))) return;
  holder.dataset.holding = holding;
  iconSlot.className = `dig-in-control dig-in-${holding}`;
  iconSlot.replaceChildren(createIcon(icon));
}

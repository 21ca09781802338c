import { notify } from "../../foundry/notifications.js";
import { emit } from "./messages.js";

const noticed = new Set<string>();

export function showNotice(text: string, sender?: User): void {
  if (!noticed.has(text)) notify("warn", sender ? `${sender.name}: ${text}` : text);
  noticed.add(text);
}

/** Warns the GMs of something, once each. */
export function tellGm(text: string): void {
  if (game.user.isGM) showNotice(text);
  else emit({ type: "notice", text });
}

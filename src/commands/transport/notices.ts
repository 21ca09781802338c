import { t, type Key } from "../../foundry/i18n.js";
import { notify } from "../../foundry/interface/notifications.js";
import { emit } from "./messages.js";

const noticed = new Set<Key>();

export function showNotice(key: Key, sender?: User): void {
  if (noticed.has(key)) return;
  noticed.add(key);
  notify("warn", sender ? t("Common.from", { user: sender.name, text: t(key) }) : t(key));
}

/** Shows a warning to the GMs. Each GM sees it only once, in their own language. */
export function tellGm(key: Key): void {
  if (game.user.isGM) showNotice(key);
  else emit({ type: "notice", key });
}

import { type Key, t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { emitMessage } from "./messages.js";

const shownNotices = new Set<Key>();

export function showNotice(key: Key, sender?: User): void {
  if (shownNotices.has(key)) return;
  shownNotices.add(key);
  showNotification("warn", sender ? t("Common.from", { user: sender.name, text: t(key) }) : t(key));
}

/** Shows a warning to the GMs. Each GM sees it only once, in their own language. */
export function tellGm(key: Key): void {
  if (game.user.isGM) showNotice(key);
  else emitMessage({ type: "notice", key });
}

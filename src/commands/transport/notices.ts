import { type Key, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { announceChange, isSceneInUse } from "../../state/changes.js";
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

/** Tells the GMs that this player views a scene that is not active, so that its cards are shown to them. */
export function reportViewing(scene: Scene): void {
  if (!game.user.isGM && !scene.active && isSceneInUse(scene)) emitMessage({ type: "viewing", scene: idOf(scene) });
}

export function announceNewViewer(sceneId: string): void {
  const scene = game.scenes.get(sceneId);
  if (scene) announceChange({ scene, kind: "sitrep" });
}

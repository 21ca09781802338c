// A GM prepares scenes ahead of play. This file keeps everything on such a scene from the players who cannot view it.
import type { Audience } from "../../foundry/audience.js";
import { idOf } from "../../foundry/ids.js";

/** A player can view the active scene, one that they have permission for, and one that the GM has pulled them to. */
export const seesScene = (scene: Scene, user: User = game.user): boolean =>
  scene.active || scene.testUserPermission(user, "LIMITED") || user.viewedScene === scene.id;

/** Leaves the users who cannot view the scene out of an audience. Returns the same value if there are none. */
export function limitToSceneViewers(scene: Scene, audience: Audience): Audience {
  const members = game.users.filter((user) => audience === "everyone" || audience.includes(idOf(user)));
  const viewers = members.filter((user) => seesScene(scene, user));
  return viewers.length === members.length ? audience : viewers.map(idOf);
}

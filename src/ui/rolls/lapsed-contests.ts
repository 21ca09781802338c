import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { listOwnRequests } from "../../state/seen/requests.js";
import { findSeenInPlay, listSeenOpenContests } from "../../state/seen/sitrep.js";
import { formatRequestHeading } from "./request-text.js";

/** Maps each scene to the contests, still open at its last change, in which this user had a roll to make. */
const myContestsByScene = new WeakMap<Scene, { id: string; heading: string }[]>();

/**
 * Notifies the user when one of their contests lapses unfinished. The contest's card shows this too, but may be far up
 * the chat log.
 */
export function reportLapsedContests(scene: Scene): void {
  const myContests = listOwnRequests(scene).filter(({ kind }) => kind === "contest");
  const inPlay = findSeenInPlay(scene);
  for (const { id, heading } of myContestsByScene.get(scene) ?? []) {
    const contest = inPlay?.run.contests.get(id);
    const lapsed =
      !contest || (contest.waiting.length > 0 && !(inPlay && listSeenOpenContests(inPlay).includes(contest)));
    if (lapsed) showNotification("info", t("Request.lapsed", { contest: heading }));
  }
  const openIds = inPlay ? listSeenOpenContests(inPlay).map(idOf) : [];
  const earlier = (myContestsByScene.get(scene) ?? []).filter(
    ({ id }) => openIds.includes(id) && myContests.every((request) => request.id !== id),
  );
  myContestsByScene.set(scene, [
    ...earlier,
    ...myContests.map((request) => ({ id: request.id, heading: formatRequestHeading(request) })),
  ]);
}

// These checks cover what decides who may see and write what: scenes, roll modes, authors and ownership.
import { updateDocument } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { readChatMode } from "../../foundry/versions.js";
import { seesScene } from "../../state/seen/scenes.js";
import { getOwnershipLevel } from "../../state/sitrep/sight.js";
import { expect, skipCheck } from "../expect.js";
import type { Checks } from "../fixture.js";

const requirePlayer = (): User => game.users.find(({ isGM }) => !isGM) ?? skipCheck("noPlayer");

export const accessChecks: Checks = {
  async sceneAccess(fixture) {
    const player = requirePlayer();
    const scene = await fixture.createScene();
    const isClosedAtFirst = !seesScene(scene, player);
    await updateDocument(scene, { ownership: { [idOf(player)]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER } });
    expect(
      {
        isClosedAtFirst,
        isOpenToObserver: seesScene(scene, player),
        tokenVision: typeof scene.tokenVision,
        viewedScene: game.user.viewedScene ?? null,
      },
      { isClosedAtFirst: true, isOpenToObserver: true, tokenVision: "boolean", viewedScene: canvas.scene?.id ?? null },
    );
  },

  chatMode() {
    const mode = readChatMode();
    expect({ mode: /^(public|gm|blind|self|ic)/.test(mode) || mode }, { mode: true });
  },

  async messageAuthor(fixture) {
    const { author } = await fixture.createMessage({ content: t("Common.title"), whisper: [idOf(game.user)] });
    expect({ author: author?.id }, { author: game.user.id });
  },

  async actorOwnership(fixture) {
    const player = requirePlayer();
    const actor = await fixture.createActor();
    const { NONE, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
    const ownLevel = getOwnershipLevel(actor, idOf(game.user));
    await updateDocument(actor, { ownership: { [idOf(player)]: OBSERVER } });
    const observes = actor.testUserPermission(player, "OBSERVER");
    await updateDocument(actor, { ownership: { [idOf(player)]: NONE } });
    expect(
      {
        observes,
        afterwards: actor.testUserPermission(player, "OBSERVER"),
        ownLevel: getOwnershipLevel(actor, idOf(game.user)),
      },
      { observes: true, afterwards: false, ownLevel },
    );
  },

  async unlinkedActorId(fixture) {
    const scene = await fixture.createScene();
    const actor = await fixture.createActor();
    const [token] = await scene.createEmbeddedDocuments("Token", [
      { name: actor.name, actorId: actor.id, actorLink: false },
    ]);
    expect({ id: token?.actor?.id, isToken: token?.actor?.isToken }, { id: actor.id, isToken: true });
  },
};

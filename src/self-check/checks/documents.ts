// These checks cover how documents are stored, and which hooks report their changes.
import { buildFlagRemoval, buildRawFlagData, readRawFlags, updateDocument } from "../../foundry/flags.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { MODULE_ID } from "../../foundry/module.js";
import { buildTabSignature } from "../../foundry/tab.js";
import { isOnScene } from "../../foundry/tokens.js";
import { buildKeyDeletion } from "../../foundry/versions.js";
import { callMethod } from "../../systems/untyped.js";
import { expect, requireValue } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addRegion, addTile, addToken, addWall, buildRectangleData, getCellCorner, GRID_SIZE } from "../pieces.js";

const listChangedKeys = (changed: object | undefined): string[] =>
  Object.keys(changed ?? {}).filter((key) => !["_id", "_stats"].includes(key));

const readChangedFlags = (changed: object = {}): object => readRawFlags(changed);

interface Signable {
  update(changes: object, options: object): Promise<unknown>;
  delete(options: object): Promise<unknown>;
}

export const documentChecks: Checks = {
  async flagsMerge(fixture) {
    const region = await addRegion(await fixture.createScene(), buildRectangleData(1, 1));
    await updateDocument(
      region,
      buildRawFlagData({ log: { a: { 1: { n: 1 } } }, list: [{ a: 1 }, { b: 2 }], none: null }),
    );
    await updateDocument(
      region,
      buildRawFlagData({ log: { a: { 2: { n: 2 } }, b: { 3: { empty: {} } } }, list: [{ c: 3 }] }),
    );
    const { log, list, none } = readRawFlags(region);
    expect(
      { log, list, none },
      { log: { a: { 1: { n: 1 }, 2: { n: 2 } }, b: { 3: { empty: {} } } }, list: [{ c: 3 }], none: null },
    );
  },

  async flagsDelete(fixture) {
    const flags = { ...buildRawFlagData({ posted: { "a:b-c": "x", kept: "y" } }).flags, world: { theirs: 1 } };
    const region = await addRegion(await fixture.createScene(), { ...buildRectangleData(1, 1), flags });
    await updateDocument(region, buildRawFlagData({ posted: buildKeyDeletion("a:b-c") }));
    expect({ posted: readRawFlags(region).posted }, { posted: { kept: "y" } });
    const updates = fixture.recordHookCalls("updateRegion");
    await region.update(buildFlagRemoval());
    const changedKeys = Object.keys(updates.find(([subject]) => subject === region)?.[1].flags ?? {});
    expect(
      {
        ours: MODULE_ID in region.flags,
        world: Reflect.get(region.flags, "world") as unknown,
        "changed.flags": changedKeys.some((key) => key.endsWith(MODULE_ID)),
      },
      { ours: false, world: { theirs: 1 }, "changed.flags": true },
    );
  },

  async fixedIds(fixture) {
    const scene = await fixture.createScene();
    const _id = computeStableId(idOf(scene));
    const kinds = [
      ["Region", scene.regions, { name: scene.name, ...buildRectangleData(1, 1) }],
      ["Tile", scene.tiles, { ...getCellCorner(1, 1), width: GRID_SIZE, height: GRID_SIZE }],
      ["Token", scene.tokens, { name: scene.name }],
    ] as const;
    for (const [type, collection, data] of kinds) {
      const batch: { _id: string }[] = [{ ...data, _id }];
      await scene.createEmbeddedDocuments(type, structuredClone(batch), { keepId: true });
      // Foundry may either reject the duplicate or overwrite the first document. Both outcomes are fine.
      await Promise.allSettled([scene.createEmbeddedDocuments(type, batch, { keepId: true })]);
      expect({ [type]: collection.contents.map(idOf) }, { [type]: [_id] });
    }
  },

  async fixedCard(fixture) {
    const _id = foundry.utils.randomID();
    const post = (): Promise<unknown> => fixture.createMessage({ _id, content: _id }, { keepId: true });
    await post();
    await Promise.allSettled([post()]);
    expect({ messages: game.messages.filter(({ content }) => content === _id).map(idOf) }, { messages: [_id] });
    await ChatMessage.updateDocuments([{ _id, content: "<p>2</p>" }]);
    const { content, whisper } = requireValue("ChatMessage", game.messages.get(_id));
    expect({ content, whisper }, { content: "<p>2</p>", whisper: [game.user.id] });
    await ChatMessage.updateDocuments([{ _id, whisper: [] }]);
    expect({ whisper: game.messages.get(_id)?.whisper }, { whisper: [] });
  },

  async cardData(fixture) {
    const timestamp = Date.now() + 7;
    fixture.on("preCreateChatMessage", (message: ChatMessage) => {
      if (message.timestamp === timestamp) callMethod(message, "updateSource", { [`flags.${MODULE_ID}.probe`]: 1 });
    });
    const card = await fixture.createMessage({ content: String(timestamp), timestamp });
    expect({ timestamp: card.timestamp, updateSource: readRawFlags(card).probe }, { timestamp, updateSource: 1 });
  },

  // Dig In's cache of a scene is up to date after a write only if the write's hook has run by then.
  async documentHooks(fixture) {
    const created = fixture.recordHookCalls("createScene");
    const changed = fixture.recordHookCalls("updateScene");
    const scene = await fixture.createScene();
    await updateDocument(scene, buildRawFlagData({ probe: 1 }));
    expect(
      {
        createScene: created.some(([subject]) => subject === scene),
        updateScene: readChangedFlags(changed.findLast(([subject]) => subject === scene)?.[1]),
      },
      { createScene: true, updateScene: { probe: 1 } },
    );
    const makers = {
      Region: () => addRegion(scene, buildRectangleData(1, 1)),
      Token: () => addToken(scene, 1, 1),
      Wall: () => addWall(scene, getCellCorner(1, 1), getCellCorner(2, 1)),
    };
    for (const type of ["Region", "Token", "Wall"] as const) {
      const creates = fixture.recordHookCalls(`create${type}`);
      const deletes = fixture.recordHookCalls(`delete${type}`);
      const document = await makers[type]();
      expect({ [`create${type}`]: creates.some(([subject]) => subject === document) }, { [`create${type}`]: true });
      await document.delete();
      const deleted = deletes.find(([subject]) => subject === document)?.[0];
      expect({ [`delete${type}`]: deleted?.parent === scene }, { [`delete${type}`]: true });
    }
  },

  // A write's options must reach its hooks, because a GM's two tabs use them to recognise each other's writes.
  async writeOptions(fixture) {
    const scene = await fixture.createScene();
    const buildSignedOptions = (): object => buildTabSignature(scene);
    const makers = {
      Tile: () => addTile(scene, {}, buildSignedOptions()),
      ChatMessage: () => fixture.createMessage({ content: scene.name }, buildSignedOptions()),
    };
    for (const type of ["Tile", "ChatMessage"] as const) {
      const callsByHook = (["create", "update", "delete"] as const).map(
        (verb) => [`${verb}${type}`, fixture.recordHookCalls(`${verb}${type}`) as unknown[][]] as const,
      );
      const document: Signable = await makers[type]();
      await document.update(buildRawFlagData({ probe: 1 }), buildSignedOptions());
      await document.delete(buildSignedOptions());
      for (const [hook, calls] of callsByHook) {
        const { digIn } = requireValue(hook, calls.find(([subject]) => subject === document)?.at(-2)) as {
          digIn?: unknown;
        };
        expect({ [hook]: { digIn } }, { [hook]: buildSignedOptions() });
      }
    }
  },

  async updateDiff(fixture) {
    const region = await addRegion(await fixture.createScene(), {
      ...buildRectangleData(1, 1),
      ...buildRawFlagData({ same: 1, log: { a: 1 } }),
    });
    const updates = fixture.recordHookCalls("updateRegion");
    await updateDocument(region, buildRawFlagData({ same: 1, log: { b: 2, c: 3 } }));
    const changed = updates.find(([subject]) => subject === region)?.[1];
    expect(
      { changed: listChangedKeys(changed), flags: readChangedFlags(changed) },
      { changed: ["flags"], flags: { log: { b: 2, c: 3 } } },
    );
  },

  async veto(fixture) {
    const token = await addToken(await fixture.createScene(), 1, 1);
    for (const hook of ["preUpdateToken", "preDeleteToken"] as const) {
      fixture.on(hook, (subject: TokenDocument) => subject !== token);
    }
    await token.delete();
    const updated = await token.update(getCellCorner(3, 1));
    expect(
      { x: token._source.x, updated: !!updated, kept: isOnScene(token) },
      { x: GRID_SIZE, updated: false, kept: true },
    );
  },
};

// Each check is given a test fixture, which creates scratch documents and undoes the check's changes when it ends.
import { enqueue } from "../commands/transport/queue.js";
import { send } from "../commands/transport/send.js";
import { type KeyIn, t } from "../foundry/i18n.js";
import { idOf } from "../foundry/ids.js";
import { buildGroundLevelData } from "../foundry/versions.js";
import { deleteExistingDocuments } from "../foundry/writes.js";
import type { Mode } from "../rules/sitrep/presets.js";
import { findInPlay } from "../state/sitrep/in-play.js";
import { expectSoon, requireValue, skipCheck } from "./expect.js";
import { GRID_SIZE } from "./pieces.js";
import { buildScratchFlags } from "./scratch.js";
import type { FeatureFindings } from "./switch-features.js";

/** A check's id is the key of its name under `SelfCheck.Check` in the language file. The report shows that name. */
export type CheckId = KeyIn<"SelfCheck.Check">;

export type Checks = Partial<Record<CheckId, (fixture: Fixture) => unknown>>;

const buildScratchName = (): { name: string } => ({ name: t("SelfCheck.scratch") });

/** All checks of one run share this state. */
export interface SharedRunState {
  /** Drawing a scene is slow, so all checks that need a scene in view use this one. */
  viewedScene?: Scene;
  features: FeatureFindings;
}

export class Fixture {
  /** The clean-up steps are listed in the order in which they must run, which is the latest first. */
  readonly cleanups: (() => unknown)[] = [];
  ended = false;

  constructor(readonly shared: SharedRunState) {}

  addCleanup(cleanup: () => unknown): void {
    this.cleanups.unshift(cleanup);
  }

  /**
   * Creates a scratch document. A check that timed out may still be running, so once the check has ended nothing more
   * is created, and a document that arrives late is deleted.
   */
  async #createDocument<Created extends { delete(): Promise<unknown> }>(
    callName: string,
    create: () => Promise<Created | undefined>,
  ): Promise<Created> {
    const created = requireValue(callName, this.ended ? undefined : await create());
    if (!this.ended) return created;
    await created.delete();
    return skipCheck("ended");
  }

  createScene(data: object = {}): Promise<Scene> {
    const grid = { type: CONST.GRID_TYPES.SQUARE, size: GRID_SIZE, distance: 2, units: "m" };
    const defaults = {
      width: 20 * GRID_SIZE,
      height: 12 * GRID_SIZE,
      padding: 0,
      active: false,
      navigation: false,
      tokenVision: false,
      grid,
      ...buildGroundLevelData(buildScratchName().name),
    };
    return this.#createDocument("Scene.create", () =>
      Scene.create({ ...buildScratchName(), ...defaults, ...data, ...buildScratchFlags() }),
    );
  }

  /**
   * Brings the run's shared scene into view and returns it. The scene is emptied again when the check ends. A check of
   * walls needs this scene, because Foundry may stop a token at a wall only on the scene in view.
   */
  async viewSharedScene(): Promise<Scene> {
    if (game.settings.get("core", "noCanvas")) skipCheck("noCanvas");
    const scene = (this.shared.viewedScene ??= await this.createScene());
    this.addCleanup(() =>
      enqueue(async () => {
        await deleteExistingDocuments(scene, "Token", scene.tokens.map(idOf));
        await deleteExistingDocuments(scene, "Region", scene.regions.map(idOf));
        await deleteExistingDocuments(scene, "Tile", scene.tiles.map(idOf));
        await deleteExistingDocuments(scene, "Wall", scene.walls.map(idOf));
      }),
    );
    this.addCleanup(() => findInPlay(scene) && send(scene, "resetSitrep", {}));
    if (canvas.scene !== scene) await scene.view();
    await expectSoon(() => ({ "canvas.ready": canvas.ready && canvas.scene === scene }), { "canvas.ready": true });
    return scene;
  }

  createActor(): Promise<Actor> {
    const types = Actor.TYPES.filter((type) => type !== "base");
    const type = types.find((candidate) => /npc/i.test(candidate)) ?? types[0] ?? "base";
    return this.#createDocument("Actor.create", () =>
      Actor.create({ ...buildScratchName(), type, ...buildScratchFlags() }),
    );
  }

  /** Creates a combat that is tied to its scene and not active, so that the world's own combat keeps the tracker. */
  async createCombat(scene: Scene, tokens: TokenDocument[], _id = foundry.utils.randomID()): Promise<Combat> {
    const combat = await this.#createDocument("Combat.create", () =>
      Combat.create({ _id, scene: idOf(scene), ...buildScratchFlags() }, { keepId: true }),
    );
    const combatants = tokens.map((token) => ({ tokenId: idOf(token), sceneId: idOf(scene) }));
    await combat.createEmbeddedDocuments("Combatant", combatants);
    return combat;
  }

  async startSitrepInCombat(scene: Scene, mode: Mode, fighters: TokenDocument[]): Promise<Combat> {
    const combat = await this.createCombat(scene, fighters);
    await combat.startCombat();
    await send(scene, "newSitrep", { briefing: { mode } });
    await send(scene, "startSitrep", { pcs: 1, combat: idOf(combat) });
    return combat;
  }

  /** Makes a token this user's only target until the check ends. */
  target(placeable: foundry.canvas.placeables.Token): void {
    placeable.setTarget(true, { releaseOthers: true });
    this.addCleanup(() => {
      placeable.setTarget(false, { releaseOthers: false });
    });
  }

  /** Creates a chat message that is whispered to this GM. */
  createMessage(data: object, options: { keepId?: boolean } = {}): Promise<ChatMessage> {
    const messageData = { whisper: [idOf(game.user)], ...data, ...buildScratchFlags() };
    return this.#createDocument("ChatMessage.create", () => ChatMessage.create(messageData, options));
  }

  /** Listens to a hook from now until the check ends. */
  on<Name extends Hooks.HookName>(name: Name, listener: Hooks.Function<Name>): void {
    const id = Hooks.on(name, listener);
    this.addCleanup(() => {
      Hooks.off(name, id);
    });
  }

  /** Returns an array that collects the arguments of each call of a hook, from now until the check ends. */
  recordHookCalls<Name extends Hooks.HookName>(name: Name): Parameters<Hooks.Function<Name>>[] {
    const calls: Parameters<Hooks.Function<Name>>[] = [];
    const listener = (...args: Parameters<Hooks.Function<Name>>): void => void calls.push(args);
    this.on(name, listener as Hooks.Function<Name>);
    return calls;
  }
}

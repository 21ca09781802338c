// Each check is given a test fixture, which creates scratch documents and undoes the check's changes when it ends.
import { enqueue } from "../commands/transport/queue.js";
import { type KeyIn, t } from "../foundry/i18n.js";
import { idOf } from "../foundry/ids.js";
import { buildGroundLevelData } from "../foundry/versions.js";
import { deleteExistingDocuments } from "../foundry/writes.js";
import type { AdapterFeature } from "../systems/guard.js";
import { expectSoon, requireValue, skipCheck } from "./expect.js";
import { GRID_SIZE } from "./pieces.js";
import { buildScratchFlags } from "./scratch.js";

/** A check's id is the key of its name under `SelfCheck.Check` in the language file. The report shows that name. */
export type CheckId = KeyIn<"SelfCheck.Check">;

export type Checks = Partial<Record<CheckId, (fixture: Fixture) => unknown>>;

const buildScratchName = (): { name: string } => ({ name: t("SelfCheck.scratch") });

/** All checks of one run share this state. */
export interface SharedRunState {
  /** Drawing a scene is slow, so all checks that need a scene in view use this one. */
  viewedScene?: Scene;
  /**
   * This map holds what the run has found of the adapter's features. A feature is `untried` until its trial has ended,
   * and is missing if nothing was found against it.
   */
  features: Map<AdapterFeature, "failed" | "untried">;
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

  /** Brings the run's shared scene into view and returns it. The scene is emptied again when the check ends. */
  async viewSharedScene(): Promise<Scene> {
    if (game.settings.get("core", "noCanvas")) skipCheck("noCanvas");
    const stage = (this.shared.viewedScene ??= await this.createScene());
    this.addCleanup(() =>
      enqueue(async () => {
        await deleteExistingDocuments(stage, "Token", stage.tokens.map(idOf));
        await deleteExistingDocuments(stage, "Region", stage.regions.map(idOf));
        await deleteExistingDocuments(stage, "Tile", stage.tiles.map(idOf));
        await deleteExistingDocuments(stage, "Wall", stage.walls.map(idOf));
      }),
    );
    if (canvas.scene !== stage) await stage.view();
    await expectSoon(() => ({ "canvas.ready": canvas.ready && canvas.scene === stage }), { "canvas.ready": true });
    return stage;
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

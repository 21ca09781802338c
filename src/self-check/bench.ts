// What a check works with: scratch documents, and changes that are undone when it ends.
import { enqueue } from "../commands/transport/queue.js";
import { t, type KeyIn } from "../foundry/i18n.js";
import { idOf } from "../foundry/ids.js";
import { withGroundLevel } from "../foundry/versions.js";
import { deletePresent } from "../foundry/writes.js";
import { expectSoon, need, skip } from "./expect.js";
import { SIZE } from "./pieces.js";
import { scratchFlags } from "./scratch.js";

/** Each is named in the report by its key under `SelfCheck.Check` in the language file. */
export type CheckId = KeyIn<"SelfCheck.Check">;

export type Checks = Partial<Record<CheckId, (bench: Bench) => unknown>>;

const label = (): { name: string } => ({ name: t("SelfCheck.scratch") });

/** What the checks of one run share. Drawing a scene is slow, so those that need one in view use the same. */
export interface Shared {
  stage?: Scene;
  adapterFailed?: boolean;
  /** `none` if the system has no attack that can be tried. Missing if the run did not get that far. */
  attack?: "passed" | "failed" | "none";
}

export class Bench {
  /** In the order in which to run them. */
  readonly undos: (() => unknown)[] = [];
  ended = false;

  constructor(readonly shared: Shared) {}

  afterwards(undo: () => unknown): void {
    this.undos.unshift(undo);
  }

  /** A check that ran out of time may still be running: it makes nothing more, and what arrives late is deleted. */
  async #make<Made extends { delete(): Promise<unknown> }>(
    what: string,
    create: () => Promise<Made | undefined>,
  ): Promise<Made> {
    const made = need(what, this.ended ? undefined : await create());
    if (!this.ended) return made;
    await made.delete();
    return skip("ended");
  }

  scene(data: object = {}): Promise<Scene> {
    const grid = { type: CONST.GRID_TYPES.SQUARE, size: SIZE, distance: 2, units: "m" };
    const usual = {
      width: 20 * SIZE,
      height: 12 * SIZE,
      padding: 0,
      active: false,
      navigation: false,
      tokenVision: false,
      grid,
      ...withGroundLevel(label().name),
    };
    return this.#make("Scene.create", () => Scene.create({ ...label(), ...usual, ...data, ...scratchFlags() }));
  }

  /** An empty scene, in view. */
  async stage(): Promise<Scene> {
    if (game.settings.get("core", "noCanvas")) skip("noCanvas");
    const stage = (this.shared.stage ??= await this.scene());
    this.afterwards(() =>
      enqueue(async () => {
        await deletePresent(stage, "Token", stage.tokens.map(idOf));
        await deletePresent(stage, "Region", stage.regions.map(idOf));
        await deletePresent(stage, "Tile", stage.tiles.map(idOf));
      }),
    );
    if (canvas.scene !== stage) await stage.view();
    await expectSoon(() => ({ "canvas.ready": canvas.ready && canvas.scene === stage }), { "canvas.ready": true });
    return stage;
  }

  actor(): Promise<Actor> {
    const types = Actor.TYPES.filter((type) => type !== "base");
    const type = types.find((one) => /npc/i.test(one)) ?? types[0] ?? "base";
    return this.#make("Actor.create", () => Actor.create({ ...label(), type, ...scratchFlags() }));
  }

  /** Tied to its scene and not active, so that it takes no tracker from the world's own combat. */
  async combat(scene: Scene, tokens: TokenDocument[]): Promise<Combat> {
    const combat = await this.#make("Combat.create", () => Combat.create({ scene: idOf(scene), ...scratchFlags() }));
    const combatants = tokens.map((token) => ({ tokenId: idOf(token), sceneId: idOf(scene) }));
    await combat.createEmbeddedDocuments("Combatant", combatants);
    return combat;
  }

  /** Whispered to this GM. */
  message(data: object, options: { keepId?: boolean } = {}): Promise<ChatMessage> {
    const whole = { whisper: [idOf(game.user)], ...data, ...scratchFlags() };
    return this.#make("ChatMessage.create", () => ChatMessage.create(whole, options));
  }

  /** Listens to a hook from now until the check ends. */
  on<Name extends Hooks.HookName>(name: Name, listener: Hooks.Function<Name>): void {
    const id = Hooks.on(name, listener);
    this.afterwards(() => {
      Hooks.off(name, id);
    });
  }

  /** The arguments of each call of a hook from now until the check ends. */
  hear<Name extends Hooks.HookName>(name: Name): Parameters<Hooks.Function<Name>>[] {
    const calls: Parameters<Hooks.Function<Name>>[] = [];
    const listener = (...args: Parameters<Hooks.Function<Name>>): void => void calls.push(args);
    this.on(name, listener as Hooks.Function<Name>);
    return calls;
  }
}

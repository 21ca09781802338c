import { copy, merge } from "../store/data.js";
import { isGM } from "../store/permissions.js";

export function defineWorldDocuments(env, Document) {
  const cast = () => Object.values(env.system.actors({ variant: env.world.system.variant })).flat();

  class User extends Document {
    static documentName = "User";
    targets = new Set();

    get isGM() {
      return isGM(this._source);
    }
    get isSelf() {
      return this.id === env.userId;
    }
    get active() {
      return env.active.has(this.id);
    }
    get viewedScene() {
      return (this.isSelf ? env.canvas.scene?.id : env.viewedScenes.get(this.id)) ?? null;
    }
    get isActiveGM() {
      return env.game.users.activeGM === this;
    }
    get character() {
      return env.game.actors.get(this._source.character) ?? null;
    }
  }

  class Actor extends Document {
    static documentName = "Actor";
    /** This is the id of the compendium that the actor was loaded from. */
    pack = null;
    static get TYPES() {
      return [...new Set(["base", ...cast().map(({ type }) => type)])];
    }

    /** A new actor has its type's default data, for which the double's first actor of that type stands. */
    constructor(data, context) {
      const usual = context?.stored ? undefined : cast().find(({ type }) => type === data.type);
      super(usual ? { ...data, system: merge(copy(usual.system), data.system ?? {}) } : data, context);
    }

    get statuses() {
      return new Set(this.effects.contents.flatMap(({ disabled, statuses }) => (disabled ? [] : [...statuses])));
    }
    get uuid() {
      return this.pack ? `Compendium.${this.pack}.${super.uuid}` : super.uuid;
    }

    toDragData() {
      return { type: "Actor", uuid: this.uuid };
    }

    /** The token is not stored. With `appendNumber`, all that are made before one is stored get the same number. */
    async getTokenDocument(data = {}, { parent } = {}) {
      const { appendNumber, name = this.name, ...prototype } = this.prototypeToken;
      const number = appendNumber ? ` (${parent.tokens.filter(({ actorId }) => actorId === this.id).length + 1})` : "";
      const usual = { name: name + number, actorId: this.id, texture: { src: this.img }, displayName: 30 };
      return new env.CONFIG.Token.documentClass({ ...usual, ...prototype, ...data }, { parent });
    }

    get isToken() {
      return !!this.parent;
    }
    get token() {
      return this.parent;
    }
    get hasPlayerOwner() {
      return env.game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
    }
    get sheet() {
      return env.shell.sheetOf(this);
    }

    /** On the viewed scene only. */
    getActiveTokens(linked = false, asDocuments = false) {
      const mine = (token) => (this.isToken ? token === this.token : token.actorId === this.id);
      const tokens = env.canvas.scene?.tokens.filter((token) => mine(token) && (token.actorLink || !linked)) ?? [];
      return asDocuments ? tokens : tokens.map(({ object }) => object);
    }

    async toggleStatusEffect(id, { active = !this.statuses.has(id) } = {}) {
      const status = Object.values(env.CONFIG.statusEffects).find((one) => one.id === id);
      if (!status) throw new Error(`Invalid status ID "${id}".`);
      const present = this.effects.filter(({ statuses }) => statuses.has(id)).map((effect) => effect.id);
      if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", present);
      else if (present.length === 0) {
        await this.createEmbeddedDocuments("ActiveEffect", [{ name: status.name, img: status.img, statuses: [id] }]);
      }
      return active;
    }
  }

  class Item extends Document {
    static documentName = "Item";

    get actor() {
      return this.parent;
    }

    toDragData() {
      return { type: "Item", uuid: this.uuid };
    }
  }

  class ActiveEffect extends Document {
    static documentName = "ActiveEffect";

    get statuses() {
      return new Set(this._source.statuses);
    }
  }

  const gmIds = () => env.game.users.filter((user) => user.isGM).map(({ id }) => id);
  const isV14 = env.generation >= 14;
  const MODES = isV14 ? ["public", "gm", "blind", "self"] : ["publicroll", "gmroll", "blindroll", "selfroll"];

  class ChatMessage extends Document {
    static documentName = "ChatMessage";

    constructor(data, context) {
      super(context?.stored ? data : { author: env.userId, timestamp: Date.now(), ...data }, context);
    }

    get author() {
      return env.game.users.get(this._source.author);
    }
    get rolls() {
      return this._source.rolls.map((data) => env.Roll.fromData(data));
    }
    /** A whisper reaches every client; it is only not shown. A whispered roll shows that it was made. */
    get visible() {
      return this._source.rolls.length > 0 || this.isContentVisible;
    }
    get isContentVisible() {
      return this.whisper.length === 0 || this.whisper.includes(env.userId) || (this.author.isSelf && !this.blind);
    }

    testUserPermission(user) {
      return user.isGM || user === this.author;
    }

    static getSpeaker({ actor, token = actor?.token, alias } = {}) {
      alias ??= token?.name ?? actor?.name ?? env.game.user.name;
      return { alias, actor: actor?.id ?? null, token: token?.id ?? null, scene: token?.parent.id ?? null };
    }

    static [isV14 ? "applyMode" : "applyRollMode"](data, mode) {
      if (!mode || mode === "roll") mode = env.game.settings.get("core", isV14 ? "messageMode" : "rollMode");
      const whisper = [[], gmIds(), gmIds(), [env.userId]][MODES.indexOf(mode)];
      if (!whisper) throw new Error(`v${env.generation} has no chat mode "${mode}".`);
      return Object.assign(data, { whisper, blind: mode === MODES[2] });
    }
  }

  return { User, Actor, Item, ActiveEffect, ChatMessage };
}

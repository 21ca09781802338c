export function defineCombatDocuments(env, Document) {
  class Combat extends Document {
    static documentName = "Combat";

    get scene() {
      return env.game.scenes.get(this._source.scene) ?? null;
    }
    get started() {
      return this.round > 0;
    }
    get turns() {
      return this.combatants.contents.sort((a, b) => (b.initiative ?? 0) - (a.initiative ?? 0));
    }
    get combatant() {
      return this.turn === null ? undefined : this.turns[this.turn];
    }

    /** These hooks fire on this client alone, before the write. */
    async #go(hook, changes, direction) {
      const options = direction ? { direction } : {};
      env.Hooks.callAll(hook, this, changes, options);
      await this.update(changes, options);
      return this;
    }
    startCombat() {
      return this.#go("combatStart", { round: 1, turn: 0 });
    }
    nextRound() {
      return this.#go("combatRound", { round: this.round + 1, turn: 0 }, 1);
    }
    previousRound() {
      const round = Math.max(0, this.round - 1);
      return this.#go("combatRound", { round, turn: round ? Math.max(0, this.turns.length - 1) : null }, -1);
    }
    nextTurn() {
      const turn = (this.turn ?? -1) + 1;
      return turn < this.turns.length ? this.#go("combatTurn", { round: this.round, turn }, 1) : this.nextRound();
    }
    previousTurn() {
      return this.turn ? this.#go("combatTurn", { round: this.round, turn: this.turn - 1 }, -1) : this.previousRound();
    }
    endCombat() {
      return this.delete();
    }
  }

  class Combatant extends Document {
    static documentName = "Combatant";

    /** A change of initiative leaves the turn with whoever has it. */
    static async updateDocuments(updates, options) {
      const { parent: combat } = options;
      const current = updates.some((update) => "initiative" in update) && combat.combatant;
      const updated = await super.updateDocuments(updates, options);
      if (current) await combat.update({ turn: combat.turns.indexOf(current) });
      return updated;
    }

    getInitiativeRoll() {
      return new env.Roll(env.system.initiative ?? "1d20");
    }

    get combat() {
      return this.parent;
    }
    get token() {
      return env.game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
    }
    get actor() {
      return this.token?.actor ?? env.game.actors.get(this.actorId) ?? null;
    }
    get name() {
      return this.token?.name ?? this.actor?.name ?? "Unknown";
    }

    testUserPermission(user, level) {
      return user.isGM || !!this.actor?.testUserPermission(user, level);
    }
  }

  return { Combat, Combatant };
}

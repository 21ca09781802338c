// What all documents share. `env` is one client's state: see client.js.
import { copy, diff, expand, merge, usesOldOperators } from "../store/data.js";
import { check, complete, fieldsOf, TYPES } from "../store/schema.js";
import { Collection } from "./collection.js";
import { Strict } from "./strict.js";

export function defineDocument(env) {
  const { generation } = env;

  const prepared = (document) => (document.prepareData(), document);
  env.collectionOf = (type, parent) =>
    new Collection((source) => new env.CONFIG[type].documentClass(source, { parent, stored: true }));

  async function write(action, type, data, { parent = null, ...options }) {
    if ("recursive" in options) throw new Error("The practice table does not offer the option `recursive`.");
    if (data.length === 0) return [];
    return env.write({ action, type, parent: parent?.uuid ?? null, data, options });
  }

  function held(type, parent, id) {
    const document = env.find(type, parent, id);
    if (!document) throw new Error(`${type} "${id}" does not exist!`);
    return document;
  }

  return class Document extends Strict {
    constructor(data, { parent = null, stored = false } = {}) {
      super();
      this.parent = parent;
      for (const type of TYPES[this.documentName].holds ?? []) this[TYPES[type].list] = env.collectionOf(type, this);
      this._read(stored ? data : complete(this.documentName, expand(data), generation), false);
      env.afterReading(() => prepared(this));
    }

    /** Takes its fields from stored data. Flags are not copied, so changing one in place spoils the next diff. */
    _read(source, prepare = true) {
      this._source = source;
      for (const key of Object.keys(fieldsOf(this.documentName, generation))) {
        const value = source[key];
        // A field that the class has a getter for is that getter's to give.
        if (key in this && !Object.hasOwn(this, key)) continue;
        this[key] = key === "flags" || typeof value !== "object" ? value : copy(value);
      }
      for (const type of TYPES[this.documentName].holds ?? [])
        this[TYPES[type].list]._follow(source[TYPES[type].list] ?? []);
      if (prepare) env.afterReading(() => prepared(this));
    }

    prepareData() {}

    get documentName() {
      return this.constructor.documentName;
    }
    get id() {
      return this._source._id;
    }
    get uuid() {
      return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
    }
    get isOwner() {
      return this.testUserPermission(env.game.user, "OWNER");
    }

    testUserPermission(user, level) {
      if (user.isGM) return true;
      const { ownership } = this._source;
      if (!ownership) return this.parent?.testUserPermission(user, level) ?? false;
      const needed = typeof level === "string" ? env.CONST.DOCUMENT_OWNERSHIP_LEVELS[level] : level;
      return (ownership[user.id] ?? ownership.default) >= needed;
    }

    /** For a `preCreate` hook. */
    updateSource(changes) {
      this._read(merge(this._source, expand(changes)));
    }

    toObject() {
      return copy(this._source);
    }
    toJSON() {
      return this.toObject();
    }

    getFlag(scope, key) {
      return key.split(".").reduce((at, step) => at?.[step], this.flags[env.flagScope(scope)]);
    }
    async setFlag(scope, key, value) {
      return this.update({ flags: { [env.flagScope(scope)]: { [key]: value } } });
    }

    async update(changes, options) {
      const all = [{ ...changes, _id: this.id }];
      return (await this.constructor.updateDocuments(all, { ...options, parent: this.parent }))[0];
    }
    async delete(options) {
      return (await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent }))[0];
    }
    createEmbeddedDocuments(type, data, options) {
      return env.CONFIG[type].documentClass.createDocuments(data, { ...options, parent: this });
    }
    updateEmbeddedDocuments(type, updates, options) {
      return env.CONFIG[type].documentClass.updateDocuments(updates, { ...options, parent: this });
    }
    deleteEmbeddedDocuments(type, ids, options) {
      return env.CONFIG[type].documentClass.deleteDocuments(ids, { ...options, parent: this });
    }

    static get implementation() {
      return env.CONFIG[this.documentName].documentClass;
    }

    static async create(data, options) {
      return (await this.createDocuments([data], options))[0];
    }

    static async createDocuments(all, options = {}) {
      const type = this.documentName;
      const drafts = all
        .map((data) => [new this.implementation(data, { parent: options.parent }), data])
        .filter(([draft, data]) => env.Hooks.call(`preCreate${type}`, draft, data, options, env.userId));
      const sources = drafts.map(([draft]) => draft.toObject());
      return write("create", type, sources, options);
    }

    /** Only what differs from this client's copy is sent; if nothing does, nothing is written and no hook fires. */
    static async updateDocuments(updates, options = {}) {
      const type = this.documentName;
      const diffs = updates.flatMap((update) => {
        if (generation >= 14 && usesOldOperators(update)) console.error('"-=" and "==" keys are deprecated on v14.');
        const document = held(type, options.parent, update._id);
        const changes = expand(update);
        check(type, changes, generation);
        if (!env.Hooks.call(`preUpdate${type}`, document, changes, options, env.userId)) return [];
        const changed = diff(document._source, changes);
        return Object.keys(changed).length > 0 ? [{ ...changed, _id: update._id }] : [];
      });
      return write("update", type, diffs, options);
    }

    static async deleteDocuments(ids, options = {}) {
      const type = this.documentName;
      const allowed = (id) => env.Hooks.call(`preDelete${type}`, held(type, options.parent, id), options, env.userId);
      return write("delete", type, ids.filter(allowed), options);
    }
  };
}

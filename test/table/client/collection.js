import { Strict } from "./strict.js";

/** Documents by id. Iterating gives the documents, as in Foundry. */
export class Collection extends Strict {
  #documents = new Map();
  #make;

  constructor(make) {
    super();
    this.#make = make;
  }

  /** Follows the stored list; a document that stays is the same object. */
  _follow(sources) {
    const before = this.#documents;
    this.#documents = new Map();
    for (const source of sources) {
      const kept = before.get(source._id);
      if (kept && kept._source !== source) kept._read(source);
      this.#documents.set(source._id, kept ?? this.#make(source));
    }
  }

  [Symbol.iterator] = () => this.#documents.values();
  get contents() {
    return [...this];
  }
  get size() {
    return this.#documents.size;
  }
  get = (id) => this.#documents.get(id);
  has = (id) => this.#documents.has(id);
  getName = (name) => this.find((document) => document.name === name);
  find = (test) => this.contents.find(test);
  filter = (test) => this.contents.filter(test);
  some = (test) => this.contents.some(test);
  map = (change) => this.contents.map(change);
  forEach = (visit) => this.contents.forEach(visit);
}

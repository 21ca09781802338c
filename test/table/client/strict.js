/** What the language, promises and test tools ask of any object. */
const PROBES = new Set(["then", "toJSON", "toHTML", "nodeType", "tagName", "asymmetricMatch", "$$typeof", "inspect"]);

/** Makes reading a member that the object lacks an error. `in` still answers, and members can be added. */
export function strict(name, object) {
  const end = new Proxy(Object.prototype, {
    get(base, key, receiver) {
      if (typeof key === "symbol" || key in base || PROBES.has(key)) return Reflect.get(base, key, receiver);
      throw new Error(`The practice table does not offer ${name ?? receiver.constructor.name}.${key}.`);
    },
    getPrototypeOf: () => null,
  });
  return Object.setPrototypeOf(object, end);
}

/** The base of classes whose instances are strict. */
export class Strict {}
strict(null, Strict.prototype);

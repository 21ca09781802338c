export const idOf = (document: { readonly id: string | null }): string => document.id ?? "";

/**
 * Hashes the parts into a document id that is the same on every client, so that a document that two tabs both create
 * exists only once.
 */
export function computeStableId(...parts: (string | number)[]): string {
  const text = parts.join("|");
  const hashes = [0x811c9dc5, 0x2545f491, 0x6c62272e, 0x9e3779b9].map((seed) => {
    let hash = seed;
    for (let index = 0; index < text.length; index++) {
      hash = Math.imul(hash ^ text.charCodeAt(index), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(36).padStart(4, "0").slice(-4);
  });
  return hashes.join("");
}

import { findPreparation } from "../../state/preparation/preparation.js";

/**
 * Creates the text function for a question about the scene's preparation as it is now. The question closes once another
 * GM has begun the attack, taken it back, prepared again or put the preparation away.
 */
export function createTextForPreparation(scene: Scene, text: () => string[] | null): () => string[] | null {
  const initial = findPreparation(scene);
  return () => {
    const current = findPreparation(scene);
    return current?.id === initial?.id && current?.attacked === initial?.attacked ? text() : null;
  };
}

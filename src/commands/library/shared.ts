// The commands on the library share this helper.
import { readStoredLibrary } from "../../state/library/library.js";
import type { Library } from "../../storage/library/library.js";
import { refuse } from "../refusal.js";

export function requireLibrary(): Library {
  const stored = readStoredLibrary();
  return typeof stored === "string" ? refuse(`library-${stored}`) : stored;
}

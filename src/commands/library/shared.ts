// The commands on the library share this helper.
import { storedLibrary } from "../../state/library/library.js";
import type { Library } from "../../storage/library/library.js";
import { refuse } from "../refusal.js";

export function needLibrary(): Library {
  const stored = storedLibrary();
  return typeof stored === "string" ? refuse(`library-${stored}`) : stored;
}

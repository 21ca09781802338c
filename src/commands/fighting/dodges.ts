import { findAppliedStep } from "../../state/fighting/blast-damage.js";
import { findVolley, listVolleyRows } from "../../state/fighting/volleys.js";
import type { Dodge } from "../../storage/scene-record.js";
import { system } from "../../systems/system.js";
import type { CommandContext } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToScene } from "../writes.js";
import { withDamageLockIfNeeded } from "./damage-lock.js";

/** Records a dodge or its re-roll. The lock keeps it from crossing with the GM's Apply. */
export function recordDodge(context: CommandContext, dodge: Omit<Dodge, "id" | "seq" | "type">): Promise<void> {
  const { scene } = context;
  const { volley, who, skill, check, isReroll } = dodge;
  if (check.dice !== system.dice()) refuse("bad-argument", { field: "check" });
  return withDamageLockIfNeeded(scene, () => {
    const rows = listVolleyRows(scene, findVolley(scene, volley) ?? refuse("no-volley"));
    const row = rows.find(({ token }) => token === who.token) ?? refuse("nothing-to-dodge");
    if (findAppliedStep(scene, volley, row.token)) refuse("too-late-to-dodge");
    if (!isReroll && !row.dodgeSkills.includes(skill)) refuse("nothing-to-dodge");
    return commitToScene(context, { ...dodge, type: "dodge" });
  });
}

import { send } from "../../commands/transport/send.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { TRAP_MODIFIER } from "../../rules/works/addons.js";
import { trapsMet } from "../../state/works/trap-paths.js";
import type { Work } from "../../state/works/work.js";
import { system } from "../../systems/system.js";
import { unasked } from "./unasked.js";

/** Where the sheet has no Awareness to read, the request stays open and the GM is asked for it. */
async function testSecretly(work: Work, hazard: string, token: TokenDocument, move: string): Promise<void> {
  const who = idOf(token);
  const request = await send(
    work.scene,
    "meetTrap",
    { work: work.id, hazard, token: who },
    stableId(hazard, who, move),
  );
  const skill = system.skill(token.actor, "awareness", token);
  const { total, label } = skill;
  if (total === undefined) return;
  const roll = { actor: token.actor, skill: { ...skill, total }, modifier: TRAP_MODIFIER, title: label };
  const check = await system.roll(roll, { quiet: true });
  if (check) await send(work.scene, "answerRequest", { request, token: who, skill: label, check }, stableId(request));
}

export function watchForTraps(): void {
  Hooks.on("moveToken", (token, { id, origin, passed }) => {
    const scene = token.parent;
    if (!scene || !game.user.isActiveGM) return;
    const path = [{ ...origin, action: "walk" }, ...passed.waypoints];
    for (const { work, trap } of trapsMet(scene, token, path)) unasked(testSecretly(work, trap.id, token, id));
  });
}

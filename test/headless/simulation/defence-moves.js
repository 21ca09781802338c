// These moves close a world, because they delete its combat and make its tokens afresh.
import { OUTPOST } from "../../steps/defences.js";
import { entriesOf, flagsOf } from "../../steps/stored-world.js";

export function defenceMovesOf({ api, scene, game }, { between, pick }) {
  const site = pick(api.worksOf(scene).filter(({ progress }) => progress));
  const token = pick(scene.tokens.filter(({ actor }) => actor?.isOwner && actor.hasPlayerOwner));
  const check = { dice: "d100", roll: between(1, 100), target: 50, bonus: 0 };
  const dig = () => site && token && ["contribute", { work: site.id, token: token.id, skill: "athletics", check }];
  if (!game.user.isGM) return [dig];
  const laid = entriesOf(flagsOf(scene).journal).findLast(({ type }) => type === "defence");
  return [
    () => ["playAgain", {}],
    () => ["importDefence", { defence: OUTPOST, turn: pick([0, 90]) }],
    () => (laid ? ["undoDefence", { defence: laid.id }] : ["importDefence", { defence: OUTPOST }]),
  ];
}

// What the people at the table do at walls, gates, wire and mines. Each move is `[weight, isPossible, make]`.
import { entriesOf, flagsOf } from "../../steps/stored-world.js";

const ACTIONS = ["blow", "cut", "mend", "charge", "climb", "clear", "search"];

const canBeBroken = ({ hp }) => hp > 0;
const canBeMended = ({ hp, maxHp }) => hp < maxHp;

export function siegeMoves({ api, scene, game }, { pick, between, odds }, { token, works, walk, check }) {
  const pickTarget = (isSuitedWork, isSuitedSection) =>
    pick(
      works
        .filter(isSuitedWork)
        .flatMap(({ id, sections }) =>
          sections.filter(isSuitedSection).map(({ x, y }) => ({ work: id, at: { x, y } })),
        ),
    );
  const standing = pickTarget(() => true, canBeBroken);
  const damaged = pickTarget(() => true, canBeMended);
  const wire = pickTarget(({ plan }) => plan.blueprint === "wire-belt" || plan.addons?.wire, canBeBroken);
  const wall = pickTarget(({ walls, plan }) => walls && plan.blueprint !== "bunker", canBeBroken);
  const gate = pick(works.filter(({ gate, built }) => gate && built));
  const mined = pick(works.filter(({ built }) => built && api.rules.BLUEPRINTS[built.blueprint].mines));
  const journals = [flagsOf(scene).journal, ...works.map(({ id }) => flagsOf(scene.regions.get(id)).work)];
  const actions = journals.flatMap(entriesOf).filter(({ type, source }) => ACTIONS.includes(type) && !source);
  const charge = actions.findLast(({ type }) => type === "charge");
  const door = pick(scene.walls.filter((one) => flagsOf(one).part && one.door));

  /** The token walks to the space south of the target, and acts from there. */
  const actFromBeside = (name, target) => async () => {
    await walk(token, { x: target.at.x, y: target.at.y + 100 });
    return [name, { ...target, token: token.id, check: check() }];
  };
  const sap = (name) => async () => {
    const sapper = scene.tokens.getName("Raider 1");
    const [x, y] = scene.regions.get(mined.id).polygons[0].points;
    await walk(sapper, { x: x + 50, y: y + 50 });
    return [name, { token: sapper.id, check: check() }];
  };
  const setGate = () => ["setGate", { work: gate.id, state: pick(["open", "shut", "barred"]), token: token.id }];
  const { isGM } = game.user;
  // prettier-ignore
  return [
    [3, standing, () => ["strikeWork", { ...standing, token: token.id, damage: pick([between(1, 45), "3d10"]) }]],
    [2, damaged, actFromBeside("mendSection", damaged)],
    [2, wire, actFromBeside("cutWire", wire)],
    [1, standing, actFromBeside("setCharge", standing)],
    [2, wall, actFromBeside("climbWall", wall)],
    [2, gate, setGate],
    [2, door && (isGM || door.ds < 2), () => void door.update({ ds: 1 - Math.min(1, door.ds) }).catch(() => {})],
    [1, isGM && door && odds(0.3), () => void door.delete().catch(() => {})],
    [3, isGM && mined, sap("searchForMines")],
    [5, isGM && mined?.hazards.some(({ state }) => state === "found"), sap("clearMine")],
    [2, isGM && charge, () => ["setOffCharge", { charge: charge.id }]],
    [2, isGM && actions.length > 0, () => ["undoAction", { action: pick(actions.slice(-3)).id }]],
    [2, isGM && standing, () => ["landBlast", { spot: { ...standing.at, elevation: 0 }, radius: 1, damage: between(5, 50), heavy: true }]],
  ];
}

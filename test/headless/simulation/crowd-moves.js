// What the people at the table do with volleys and with waves of actors. Each move is `[weight, isPossible, make]`.
import { entriesOf, flagsOf } from "../../steps/stored-world.js";
import { idFor } from "../../table/store/seed.js";

export function crowdMoves({ api, scene, game }, { pick, between, odds }, { token, works, check }) {
  const { isGM } = game.user;
  const sitrep = api.sitrepOf(scene);
  const isLive = sitrep && !sitrep.outcome;
  const journal = entriesOf(flagsOf(scene).journal);
  const volley = pick(journal.filter(({ type }) => type === "volley").slice(-2));
  const dodger = pick(volley?.targets.filter(({ who }) => scene.tokens.get(who.token)?.actor?.isOwner) ?? []);
  const dodge = journal.findLast(({ type, isReroll }) => type === "dodge" && !isReroll);
  const wall = pick(works.filter(({ sections }) => sections.some(({ hp }) => hp > 0)));
  const sheltered = scene.tokens.filter((one) => api.protectionOf(one)).map(({ id }) => id);
  const enemies = scene.tokens.filter(({ name }) => name.startsWith("Raider"));

  const fire = (aim) => [
    "volley",
    {
      attackers: enemies.filter(() => odds(0.8)).map(({ id }) => id),
      weapon: { toHit: between(50, 90), damage: "2d10", penetration: between(0, 3) },
      ...aim,
    },
  ];
  const planWave = () => [
    "setWave",
    {
      round: sitrep.round,
      actors: [{ actor: idFor("enemy"), count: pick([1, "1d3"]) }],
      ...pick([{}, { every: 2 }, { afterLoss: 50 }]),
    },
  ];
  const setEnemiesDown = (active) =>
    void Promise.all(enemies.map(({ actor }) => actor.toggleStatusEffect("dead", { active }))).catch(() => {});

  // prettier-ignore
  return [
    [3, isGM, () => fire(pick([{}, { targets: [token.id] }, { targets: sheltered }]))],
    [1, isGM && wall, () => fire({ work: wall.id, at: pick(wall.sections) })],
    [3, isGM && volley, () => ["applyDamage", { source: volley.id }]],
    [1, isGM && volley, () => ["undoVolley", { volley: volley.id }]],
    [3, dodger, () => ["dodgeVolley", { volley: volley.id, token: dodger.who.token, check: check() }]],
    [1, dodge && odds(0.5), () => ["amendRoll", { roll: dodge.id, check: check() }]],
    [2, isGM && isLive && sitrep.waves.length < 3 && enemies.length < 12, planWave],
    [2, isGM && isLive && sitrep.setup.mode === "last-stand", () => setEnemiesDown(true)],
    [10, isGM && enemies.some((enemy) => enemy.hasStatusEffect("dead")), () => setEnemiesDown(false)],
  ];
}

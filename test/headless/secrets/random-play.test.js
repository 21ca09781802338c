import { expect, test } from "vitest";
import { d100, outcomeOf, read, refusalOf, send, shot } from "../../steps/api.js";
import { change, changeToken, encounter, stand, withSkills } from "../../steps/documents.js";
import { fromSheet, openTool } from "../../steps/interface.js";
import { screenOf, secretsShownTo } from "../../steps/secrets.js";
import { placeObjective } from "../../steps/sitrep.js";
import { FOXHOLE, openWork, placeFinished, placeSite, plan } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { createChance } from "../simulation/chance.js";
import { tableFor } from "../table-for.js";

const MOVES = 70;

/** Each hides its name in another of Foundry's ways. */
const SECRET_TOKENS = {
  "Raider 1": { name: "Secret sniper", hidden: true },
  "Guardsman 1": { name: "Secret agent", hidden: true },
  "Raider 2": { name: "Secret warlord", displayName: 40 },
  "Raider 3": { name: "Secret cultist", displayName: 0 },
  "Guardsman 2": { name: "Secret stranger", disposition: -2 },
};
const HIDDEN = ["Raider 1", "Guardsman 1"];
const EVERYONE = [...Object.keys(SECRET_TOKENS), "Sergeant", "Gunner", "Raider 4"];

const SUMPED = plan("trench", { "grenade-sumps": true, "firing-step": true });
const HUT = plan("house", { "grenade-traps": 8, barricades: true, "grenade-sumps": true }, { capacity: 4 });

function withSecrets(world) {
  withSkills(world);
  for (const token of world.scenes[0].tokens) Object.assign(token, SECRET_TOKENS[token.name]);
}

/** Works of every degree of secrecy, a sitrep with a hidden objective, and a player with every window open. */
async function setTheScene(gm, alice) {
  const places = { line: { i: 1, j: 3 }, nest: { i: 3, j: 5 }, ambush: { i: 5, j: 5 }, hut: { i: 7, j: 10 } };
  const works = {
    line: await placeFinished(gm, "Line", SUMPED, places.line),
    nest: await placeFinished(gm, "Secret nest", SUMPED, places.nest, { side: "npc" }),
    ambush: await placeFinished(gm, "Secret ambush", SUMPED, places.ambush, { hidden: true }),
    hut: await placeFinished(gm, "Hut", HUT, places.hut),
    pit: await placeSite(gm, "Pit", FOXHOLE, { i: 0, j: 15 }),
    sap: await placeSite(gm, "Secret sap", FOXHOLE, { i: 2, j: 15 }, { side: "npc" }),
    cellar: await placeSite(gm, "Secret cellar", FOXHOLE, { i: 4, j: 15 }, { hidden: true }),
  };
  const objectives = { gate: { i: 10, j: 13 }, cache: { i: 10, j: 17 } };
  const [gate, cache] = [
    await placeObjective(gm, "Gate", objectives.gate),
    await placeObjective(gm, "Secret cache", objectives.cache),
  ];
  await changeToken(gm, cache, { hidden: true });
  await encounter(gm, "Sergeant");
  await send(gm, "briefSitrep", { changes: { duration: "long" } });
  await send(gm, "startSitrep", { pcs: 40 });
  await gm.combat("Begin Combat");
  for (const name of ["Line", "Hut", "Pit"]) await openWork(alice, name);
  await fromSheet(alice, "Sergeant");
  for (const tool of ["works", "builder"]) await openTool(alice, tool);
  return {
    works,
    places,
    spots: [
      [gate, objectives.gate],
      [cache, objectives.cache],
    ],
  };
}

function movesOf(gm, { works, places, spots }, { pick, between }) {
  const order = (name, args) => refusalOf(gm, name, args);
  const check = () => d100(between(1, 100), 50);
  const within = (name) => ({ i: places[name].i, j: places[name].j + between(0, 1) });
  const go = (name, place) => stand(gm, { [name]: place });
  const grenade = async (name) => order("landGrenade", { work: works[name], at: await gm.centre(within(name)) });
  const dig = (name, who) =>
    order("contribute", { work: works[name], token: idFor(who), skill: "athletics", check: check() });

  async function answerAll() {
    for (const { id, tokens } of await read(gm, "requestsOf")) {
      for (const token of tokens) await order("answerRequest", { request: id, token, check: check() });
    }
  }

  async function meetTrap(name, check) {
    const at = await gm.centre({ i: between(6, 9), j: between(9, 12) });
    const { id: hazard } = await outcomeOf(gm, "placeHazard", { work: works.hut, kind: "trap", at });
    if (!hazard) return undefined;
    return async () => {
      const request = await send(gm, "meetTrap", { work: works.hut, hazard, token: idFor(name) });
      await send(gm, "answerRequest", { request, token: idFor(name), check });
    };
  }

  async function interact(name) {
    const [objective, { i, j }] = pick(spots);
    await go(pick(EVERYONE), { i: i + 1, j });
    await go(name, { i: i - 1, j });
    await order("interact", { token: idFor(name), objective });
  }

  return {
    /** Each may prepare something, and gives the deed that must leave a player's screen exactly as it is. */
    unseen: [
      () => () => go(pick(HIDDEN), within(pick(Object.keys(places)))),
      () => () => dig(pick(["sap", "cellar"]), pick(EVERYONE)),
      () => () => order("callForTests", { work: works.cellar, tokens: [idFor("Sergeant")] }),
      () => () => order("takePosition", { token: idFor(pick(HIDDEN)), position: "ducked" }),
      () => () => order("takeHit", { token: idFor(pick(HIDDEN)), hit: shot(3) }),
      () => () =>
        order("editWork", { work: works[pick(["nest", "ambush"])], switches: { name: `Secret ${between(1, 99)}` } }),
      () => () => order("breach", { work: works.hut, token: idFor(pick(HIDDEN)), skill: "athletics", check: d100(99) }),
      () => meetTrap("Raider 1", d100(1)),
    ],
    seen: [
      () => go(pick(EVERYONE), within(pick(Object.keys(places)))),
      () => dig("pit", pick(EVERYONE)),
      () => order("callForTests", { work: works.pit, tokens: EVERYONE.map(idFor) }),
      () => order("takeHit", { token: idFor(pick(EVERYONE)), hit: shot(between(1, 30)) }),
      () => order("breach", { work: works.hut, token: idFor(pick(EVERYONE)), skill: "athletics", check: check() }),
      () => grenade(pick(Object.keys(places))),
      async () => (await meetTrap(pick(EVERYONE), check()))?.(),
      () => interact(pick(EVERYONE)),
      () => interact(pick(EVERYONE)),
      () => order("recordEvent", { event: { type: "set-control", objective: pick(spots)[0], held: false } }),
      () => gm.combat("Next Round"),
      answerAll,
    ],
  };
}

test.each([1, 2])(
  "in random play no player is shown a secret's name, or any sign of a secret deed (seed %i)",
  async (seed) => {
    const [table, gm, alice] = await tableFor({ edit: withSecrets, generation: 13 + (seed % 2) }, "gm", "alice");
    const chance = createChance(seed);
    const { unseen, seen } = movesOf(gm, await setTheScene(gm, alice), chance);
    for (let move = 0; move < MOVES; move++) {
      if (chance.odds(0.6)) await chance.pick(seen)();
      else {
        const deed = await chance.pick(unseen)();
        const before = await screenOf(alice);
        await deed?.();
        expect(await screenOf(alice), `${deed}`).toBe(before);
      }
      expect(await secretsShownTo(alice)).toEqual([]);
    }

    // A deleted token can no longer be asked whether it shows its name.
    for (const name of Object.keys(SECRET_TOKENS)) await change(gm, "tokens", idFor(name), null);
    await send(gm, "recordEvent", { event: { type: "retreat" } });
    await alice.reload();
    await openWork(alice, "Pit");
    expect(await secretsShownTo(alice)).toEqual([]);
    expect(await secretsShownTo(gm)).not.toEqual([]);
    const forPlayers = table.world.messages.filter(
      ({ whisper }) => whisper.length === 0 || whisper.includes(alice.userId),
    );
    expect(JSON.stringify(forPlayers)).not.toContain("Secret");
  },
);

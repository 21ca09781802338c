// One client of the practice table, with a system double, a DOM, and a fresh copy of src/systems.
import { readFileSync } from "node:fs";
import { expect, vi } from "vitest";
import { resolveHit } from "../../../src/rules/index.js";
import { createClient } from "../../table/client/client.js";
import { idFor, seedWorld } from "../../table/store/seed.js";
import { createStore, directTransport } from "../../table/store/store.js";

const translations = JSON.parse(readFileSync("lang/en.json", "utf8"));

export const fallback = (feature) => translations.DIGIN.System.Fallback[feature];

/** A host whose works are a map from a token's name to its shelter. Tokens in `inside` share the works. */
function createHost() {
  const host = {
    shelters: new Map(),
    inside: new Set(),
    shelterOf: (target, attacker) =>
      host.inside.has(attacker?.name) ? null : (host.shelters.get(target.name) ?? null),
    absorb: vi.fn(async (target, hit) => {
      const shelter = host.shelters.get(target.name);
      const result = resolveHit(
        { ...hit, kind: "ranged" },
        { cover: shelter.cover, position: "standing", ablative: false },
      );
      shelter.cover -= result.wear;
      return result;
    }),
    attacking: vi.fn(),
    rerolled: vi.fn(),
    seesWorks: vi.fn(() => true),
    onWorksChanged: () => {},
    onCoverChanged: () => {},
  };
  return host;
}

/** `before` runs when the game is ready and Dig In's systems layer has not started. */
export async function sitDown(double, { variant, grid, before } = {}) {
  vi.resetModules();
  vi.unstubAllGlobals();
  vi.spyOn(console, "warn").mockImplementation(() => {});
  document.body.replaceChildren();
  const store = createStore(seedWorld(double, { variant, grid }));
  const transport = directTransport(store, idFor("gm"));
  const client = await createClient({ transport, system: double, manifest: { id: "dig-in" }, translations });
  for (const [name, value] of Object.entries(client.globals)) vi.stubGlobal(name, value);
  await client.start();
  const scene = game.scenes.active;
  Object.assign(canvas, { ready: true, scene, tokens: { controlled: [] } });
  Hooks.on("createChatMessage", drawCard);

  (await import("../../../src/foundry/settings.js")).registerSettings(() => {});
  const layer = {};
  for (const file of ["active", "rolling", "system", "typed-totals"])
    Object.assign(layer, await import(`../../../src/systems/${file}.ts`));
  const token = (name) => scene.tokens.getName(name);
  const table = {
    ...layer,
    scene,
    token,
    host: createHost(),
    warnings: [],
    actor: (name) => token(name)?.actor ?? game.actors.getName(name),
    dice: (...results) => client.env.dice.push(...results),
    diceLeft: () => client.env.dice.length,
    writes: () => store.counts.writes,
    select: (...names) => (canvas.tokens.controlled = names.map((name) => ({ document: token(name) }))),
    target(...names) {
      game.user.targets = new Set(names.map((name) => ({ document: token(name) })));
      Hooks.callAll("targetToken", game.user);
    },
    /** Presses a button of an actor's sheet. */
    use(name, label) {
      const sheet = document.createElement("div");
      CONFIG.table.sheet.body(table.actor(name), sheet);
      return press(label, sheet);
    },
  };
  await before?.(table);
  layer.startSystem(table.host, (key) => table.warnings.push(game.i18n.localize(`DIGIN.${key}`)));
  return table;
}

export function drawCard(message) {
  const card = Object.assign(document.createElement("li"), {
    innerHTML: `<div class="message-content">${message.content}</div>`,
  });
  card.dataset.messageId = message.id;
  document.body.append(card);
  Hooks.callAll("renderChatMessageHTML", message, card);
  CONFIG.table.enrichCard?.(message, card);
}

/** Everything at this table is done in microtasks, so one turn of the event loop ends it. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));

export const lastCard = () => [...document.querySelectorAll("li")].at(-1);

export const dialogs = (name) => [...document.querySelectorAll(`dialog[aria-label="${name}"]`)];

export async function press(label, root = document) {
  const found = [...root.querySelectorAll("button")].findLast(({ textContent }) => textContent === label);
  expect(found, `a button "${label}"`).toBeDefined();
  found.click();
  await settled();
}

/** The control that has this label, if there is one. */
export function field(text) {
  const label = [...document.querySelectorAll("label")].findLast(({ textContent }) => textContent.startsWith(text));
  return label && (label.querySelector("input, select") ?? document.getElementById(label.htmlFor));
}

export async function enter(text, value) {
  const control = field(text);
  control[typeof value === "boolean" ? "checked" : "value"] = typeof value === "boolean" ? value : String(value);
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
  await settled();
}

export const trench = (cover = 12, concealment = -10) => ({ cover, concealment, source: "Trench" });

export const request = (actor, skill, modifier = 0, more = {}) => ({ actor, skill, modifier, title: "Dig", ...more });

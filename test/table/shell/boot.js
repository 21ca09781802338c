// A browser tab at the table: /game?user=<id>, and optionally theme=light, scene=<id> and noCanvas.
import { createClient } from "../client/client.js";
import { strict } from "../client/strict.js";
import { defineApplication } from "./application.js";
import { createCanvas } from "./canvas.js";
import { defineDialog } from "./dialog.js";
import { h, iconButton, markup } from "./dom.js";
import { createSheets } from "./sheets.js";
import { createSidebar } from "./sidebar.js";

const NOTICE_MS = 5000;
const query = new URLSearchParams(location.search);
document.body.className = `theme-${query.get("theme") ?? "dark"}`;

async function readText(path) {
  const response = await fetch(`/${path}`);
  if (!response.ok) throw new Error(`There is no file ${path}.`);
  return response.text();
}

function notify(level, html, lasting = false) {
  const notice = markup("p", { class: `notification ${level}` }, html);
  document.querySelector("#notifications").append(notice);
  if (!lasting) setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Of a texture there is only its size. Null if the picture cannot be loaded. */
function loadTexture(src) {
  const image = Object.assign(new Image(), { src });
  return image.decode().then(
    () => ({ width: image.width, height: image.height }),
    () => null,
  );
}

function socketTransport() {
  let socket;
  return {
    open(listener) {
      socket = new WebSocket(`ws://${location.host}/socket/${query.get("user")}`);
      socket.onmessage = ({ data }) => listener(JSON.parse(data));
      socket.onclose = () => notify("error", "The table has stopped or changed. Reload this page.", true);
    },
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
  };
}

function drawControls() {
  const controls = { tokens: { name: "tokens", tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  ui.controls = strict("ui.controls", { controls });
  const tools = Object.values(controls.tokens.tools).filter(({ visible }) => visible !== false);
  const buttons = tools.map((tool) => {
    if (!tool.button || !tool.onChange) throw new Error(`The tool ${tool.name} must be a button with an onChange.`);
    const press = (event) => tool.onChange(event, true);
    return iconButton(game.i18n.localize(tool.title), tool.icon, press, { "data-tool": tool.name });
  });
  document.querySelector("#scene-controls").replaceChildren(...buttons);
}

async function loadModule(base, { styles = [], esmodules = [] }) {
  // A module's styles are in a layer above the table's own.
  const style = h("style", {}, styles.map((path) => `@import "/${base}/${path}" layer(modules);`).join(""));
  await new Promise((onload) => document.head.append(Object.assign(style, { onload, onerror: onload })));
  for (const path of esmodules) await import(`/${base}/${path}`);
}

const { manifest, system: chosen, moduleOff } = JSON.parse(await readText("world"));
const base = `modules/${manifest.id}`;
const english = !moduleOff && manifest.languages?.find(({ lang }) => lang === "en");
const client = await createClient({
  ...{ manifest, Handlebars, readText, storage: localStorage, transport: socketTransport() },
  system: (await import(`../systems/${chosen.id}.js`)).default,
  translations: english ? JSON.parse(await readText(`${base}/${english.path}`)) : {},
});
const { env } = client;

Object.assign(globalThis, client.globals);
const ApplicationV2 = defineApplication(env);
foundry.applications.api = strict("foundry.applications.api", { ApplicationV2, DialogV2: defineDialog(ApplicationV2) });
foundry.canvas = strict("foundry.canvas", { loadTexture });
game.settings.register("core", "noCanvas", { scope: "client", type: Boolean, default: query.has("noCanvas") });
const map = createCanvas(env, { drawn: !game.settings.get("core", "noCanvas") });
const sidebar = createSidebar(env);
const sheets = createSheets(ApplicationV2);
Object.assign(env.shell, {
  notify,
  view: map.view,
  animated: map.animated,
  sheetOf: sheets.sheetOf,
  copy: (text) => navigator.clipboard.writeText(text),
  // Foundry draws after its document hooks have run.
  written: (write, documents) =>
    queueMicrotask(() => [map, sidebar, sheets].forEach((part) => part.written(write, documents))),
});

client.install();
if (!moduleOff) await loadModule(base, manifest);
await client.start(async () => {
  document.title = `${game.user.name}: practice table`;
  document.querySelector("#disclaimer span").append(`${game.user.name}, ${game.system.id}, as v${env.generation}`);
  drawControls();
  sidebar.draw();
  await map.view(game.scenes.get(query.get("scene")) ?? game.scenes.active);
});

/** For the test harness. */
globalThis.practiceTable = { client, env, map };

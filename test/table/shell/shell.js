// One tab at the table: a client, with windows, a sidebar and a map. It runs in a browser or in the headless DOM.
import { createClient } from "../client/client.js";
import { strict } from "../client/strict.js";
import { defineApplication } from "./application.js";
import { createCanvas } from "./canvas.js";
import { defineDialog } from "./dialog.js";
import { defineFilePicker } from "./file-picker.js";
import { iconButton, markup } from "./dom.js";
import { inPseudo, PSEUDO_LANGUAGE } from "./pseudo.js";
import { createSheets } from "./sheets.js";
import { createSidebar } from "./sidebar.js";

const NOTICE_MS = 5000;

export function notify(level, html, lasting = false) {
  const notice = markup("p", { class: `notification ${level}` }, html);
  document.querySelector("#notifications").append(notice);
  if (!lasting) setTimeout(() => notice.remove(), NOTICE_MS);
}

function drawControls() {
  const controls = { tokens: { name: "tokens", tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  ui.controls = strict("ui.controls", { controls });
  const tools = Object.values(controls.tokens.tools).filter(({ visible }) => visible !== false);
  const buttons = tools.map((tool) => {
    if (!tool.button || !tool.onChange) throw new Error(`The tool ${tool.name} must be a button with an onChange.`);
    // With the canvas off, the controls are drawn but do nothing.
    const press = (event) => canvas.ready && tool.onChange(event, true);
    return iconButton(game.i18n.localize(tool.title), tool.icon, press, { "data-tool": tool.name });
  });
  document.querySelector("#scene-controls").replaceChildren(...buttons);
}

/** As in Foundry, a keybinding is ignored while the user is typing in a field. */
function runKeybindings(event) {
  if (event.repeat || event.target.matches?.("input, textarea, select, [contenteditable]")) return;
  const held = { Shift: event.shiftKey, Control: event.ctrlKey || event.metaKey, Alt: event.altKey };
  const matches = ({ key, modifiers = [] }) =>
    key === event.code && Object.entries(held).every(([name, isHeld]) => modifiers.includes(name) === !!isHeld);
  const actions = [...game.keybindings.actions.values()].filter(({ editable }) => editable.some(matches));
  if (actions.some(({ onDown }) => onDown())) event.preventDefault();
}

/**
 * `query` is that of the tab's address: /game?user=<id>, and optionally theme=light, scene=<id>, noCanvas and pseudo.
 * The other options are what a browser and the headless table each supply in their own way.
 */
export async function startShell({ query, manifest, moduleOff, loadModule, loadTexture, ...options }) {
  document.body.className = `theme-${query.get("theme") ?? "dark"}`;
  const base = `modules/${manifest.id}`;
  const english = !moduleOff && manifest.languages?.find(({ lang }) => lang === "en");
  const translations = english ? JSON.parse(await options.readText(`${base}/${english.path}`)) : {};
  const language = query.has("pseudo")
    ? { lang: PSEUDO_LANGUAGE, translations: inPseudo(translations) }
    : { translations };
  const client = await createClient({ ...options, manifest, ...language });
  const { env } = client;

  Object.assign(globalThis, client.globals);
  const ApplicationV2 = defineApplication(env);
  foundry.applications.api = strict("foundry.applications.api", {
    ApplicationV2,
    DialogV2: defineDialog(ApplicationV2),
  });
  foundry.applications.apps = strict("foundry.applications.apps", { FilePicker: defineFilePicker(ApplicationV2) });
  foundry.canvas = strict("foundry.canvas", { loadTexture });
  game.settings.settings.get("core.noCanvas").default = query.has("noCanvas");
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

  // For the tests.
  globalThis.practiceTable = { client, env, map };
  client.install();
  if (!moduleOff) await loadModule(base, manifest);
  await client.start(async () => {
    document.title = `${game.user.name}: practice table`;
    document.querySelector("#disclaimer span").append(`${game.user.name}, ${game.system.id}, as v${env.generation}`);
    drawControls();
    document.addEventListener("keydown", runKeybindings);
    sidebar.draw();
    await map.view(game.scenes.get(query.get("scene")) ?? game.scenes.active);
  });
}

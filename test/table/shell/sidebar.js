import { strict } from "../client/strict.js";
import { button, draggableAs, h, iconButton, markup } from "./dom.js";
import { settingsTab } from "./settings.js";
import { trackerTab } from "./tracker.js";

const TABS = { chat: "comments", combat: "khanda", scenes: "map", actors: "user", settings: "gears" };

function chatCard(message) {
  const { id, speaker, author, whisper, flavor, content, rolls } = message;
  const body = message.isContentVisible
    ? [
        flavor && markup("div", { class: "flavor-text" }, flavor),
        markup("div", { class: "message-content" }, content),
        ...rolls.map(({ formula, total }) => h("p", { class: "dice-roll" }, `${formula} = ${total}`)),
      ]
    : h("p", {}, "A private roll.");
  const remove = game.user.isGM && iconButton("Delete Message", "trash", () => message.delete());
  const sender = h("strong", {}, speaker.alias ?? author.name, whisper.length > 0 && " (whisper)");
  const look = { class: `chat-message theme-light ${whisper.length > 0 ? "whisper" : ""}`, "data-message-id": id };
  const card = h("li", look, h("header", { class: "message-header" }, sender, remove), body);
  Hooks.callAll("renderChatMessageHTML", message, card);
  CONFIG.table.enrichCard?.(message, card);
  return card;
}

const listOf = (title, buttons) => [h("h2", {}, title), ...buttons];

export function createSidebar(env) {
  const log = h("ol", { class: "chat-log" });
  const panes = Object.fromEntries(Object.keys(TABS).map((id) => [id, h("section", { id, class: "tab" })]));
  const tabs = Object.entries(TABS).map(([id, glyph]) =>
    iconButton(id[0].toUpperCase() + id.slice(1), glyph, () => show(id), { "data-tab": id }),
  );

  function show(chosen) {
    for (const [id, pane] of Object.entries(panes)) pane.hidden = id !== chosen;
    for (const tab of tabs) tab.ariaPressed = String(tab.dataset.tab === chosen);
    if (chosen === "settings") panes.settings.replaceChildren(...settingsTab());
    drawLists();
    if (chosen === "chat") log.lastElementChild?.scrollIntoView({ block: "end" });
  }

  function drawMessage(message) {
    const old = log.querySelector(`.chat-message[data-message-id="${message.id}"]`);
    if (!game.messages.has(message.id) || !message.visible) old?.remove();
    else if (old) old.replaceWith(chatCard(message));
    else log.appendChild(chatCard(message)).scrollIntoView({ block: "end" });
  }

  /** Most writes are to a scene, so the lists are drawn only while one of them is shown. */
  function drawLists() {
    if (panes.scenes.hidden && panes.actors.hidden) return;
    const scenes = game.scenes.filter(({ active, isView }) => active || isView || game.user.isGM);
    const row = (scene) => {
      const view = button(scene.name, () => scene.view(), { "aria-pressed": String(scene.isView) });
      const activate = iconButton(`Activate ${scene.name}`, "bullseye", () => scene.activate(), {
        disabled: scene.active,
      });
      return h("div", { class: "row" }, view, game.user.isGM && activate);
    };
    panes.scenes.replaceChildren(...listOf("Scenes", scenes.map(row)));
    const open = (actor) =>
      draggableAs(
        actor,
        button(actor.name, () => actor.sheet.render(true)),
      );
    panes.actors.replaceChildren(...listOf("Actors", game.actors.filter(({ isOwner }) => isOwner).map(open)));
  }

  let due = null;
  ui.combat = strict("ui.combat", {
    element: panes.combat,
    get viewed() {
      return game.combat;
    },
    render() {
      due ??= Promise.resolve().then(() => {
        due = null;
        panes.combat.replaceChildren(...trackerTab(this.viewed).filter(Boolean));
        Hooks.callAll("renderCombatTracker", this, panes.combat, {}, {});
      });
      return env.track(due);
    },
  });

  return {
    draw() {
      panes.chat.append(log);
      panes.chat.tabIndex = 0;
      document.querySelector("#sidebar").append(h("nav", { "aria-label": "Tabs" }, tabs), ...Object.values(panes));
      // By the time that each sender's client gave it. The order of those with the same time is not kept.
      const oldestFirst = game.messages.contents.sort((a, b) => a.timestamp - b.timestamp || (a.id < b.id ? -1 : 1));
      for (const message of oldestFirst) if (message.visible) log.append(chatCard(message));
      show("chat");
      const drawRest = () => (drawLists(), ui.combat.render());
      Hooks.on("canvasReady", drawRest);
      drawRest();
    },
    written({ type }, documents) {
      if (type === "ChatMessage") documents.forEach(drawMessage);
      if (type === "Scene" || type === "Actor") drawLists();
      if (type.startsWith("Combat")) ui.combat.render();
    },
  };
}

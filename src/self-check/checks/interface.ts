// These checks cover windows, templates, notifications, and the places where Dig In adds a button.
import { readFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { isElement } from "../../foundry/interface/elements.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { renderTemplate } from "../../foundry/interface/templates.js";
import { MODULE_ID, template } from "../../foundry/module.js";
import { readPath, requireHtmlElement } from "../../systems/untyped.js";
import { findOpenWindow, listOpenPanels, type PanelWindow } from "../../ui/framework/panel-window.js";
import type { Panel } from "../../ui/framework/panel.js";
import { StandalonePanel } from "../../ui/framework/standalone-panel.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import type { Checks, Fixture } from "../fixture.js";
import { addWork } from "../pieces.js";

/** This name is displayed as typed only if it is escaped exactly once. */
const MARKUP = `<b>"A&amp;B"</b>`;

interface SelfCheckProbeView {
  name: string;
}

class Probe extends StandalonePanel<SelfCheckProbeView> {
  name = MARKUP;

  constructor() {
    super({
      key: "probe",
      template: template("self-check-probe"),
      icon: "stethoscope",
      position: { width: 300 },
      dependsOn: [],
    });
  }

  override get title(): string {
    return this.name;
  }

  protected override view(): SelfCheckProbeView {
    return { name: this.name };
  }
}

async function openProbe(fixture: Fixture): Promise<{ probe: Probe; frame: PanelWindow }> {
  const probe = new Probe();
  fixture.addCleanup(() => probe.close());
  await probe.show();
  return { probe, frame: requireValue("window", findOpenWindow(probe.layout.key)) };
}

/** V1 and V2 applications share only this way of opening a window, and Foundry uses it for a settings menu. */
interface Renderable {
  render(force: true): unknown;
}

const readText = (root: ParentNode, selector: string): string | undefined => root.querySelector(selector)?.textContent;

export const interfaceChecks: Checks = {
  async templates() {
    const html = await renderTemplate(template("self-check-probe"), { name: MARKUP });
    const page = new DOMParser().parseFromString(html, "text/html");
    expect(
      { localize: readText(page, "p"), partial: !!page.querySelector("[data-do=help]") },
      { localize: t("SelfCheck.probe", { name: MARKUP }), partial: true },
    );
    // A Handlebars helper that a system or module has registered would override a template value of the same name.
    const bar = await renderTemplate(template("parts/bar"), { percent: 37, text: MARKUP });
    expect({ percent: /width: (.*)%/.exec(bar)?.[1] }, { percent: "37" });
  },

  async windows(fixture) {
    const { probe, frame } = await openProbe(fixture);
    const read = (): Record<string, unknown> => ({
      title: readText(frame.element, ".window-title"),
      content: readText(frame.element, ".window-content b"),
    });
    expect(read(), { title: MARKUP, content: MARKUP });
    expect({ "content in the frame": frame.element.dataset.panel }, { "content in the frame": probe.layout.key });
    probe.name = `${MARKUP} 2`;
    probe.refresh();
    await expectSoon(read, { title: probe.name, content: probe.name });
    const height = frame.element.offsetHeight;
    frame.setPosition({ height: height + 100 });
    frame.setPosition({ height: "auto" });
    await expectSoon(() => ({ "height: auto": frame.element.offsetHeight }), { "height: auto": height });
    frame.setPosition({ left: 120, top: 130 });
    await expectSoon(() => ({ left: frame.element.style.left, top: frame.element.style.top }), {
      left: "120px",
      top: "130px",
    });
    // A window that grows past the bottom of the screen moves up, and it does so in the middle of a render.
    frame.setPosition({ top: window.innerHeight - height });
    probe.name = `${MARKUP} `.repeat(12);
    probe.refresh();
    const getBody = (): Element => requireValue("body", frame.element.querySelector(".dig-in-body"));
    const isFullyVisible = (): boolean =>
      getBody().scrollHeight <= getBody().clientHeight + 1 &&
      frame.element.getBoundingClientRect().bottom <= window.innerHeight + 1;
    await expectSoon(() => ({ content: read().content, whole: isFullyVisible() }), {
      content: probe.name,
      whole: true,
    });
    await probe.close();
    expect({ closed: !document.getElementById(probe.id) }, { closed: true });
  },

  async minimised(fixture) {
    const { frame } = await openProbe(fixture);
    await frame.minimize();
    const measureHeight = (part: string): number =>
      requireValue(part, frame.element.querySelector(part)).getBoundingClientRect().height;
    const read = (): Record<string, unknown> => ({
      hidden: frame.element.offsetHeight <= measureHeight(".window-header") + 10,
    });
    await expectSoon(read, { hidden: true });
  },

  async dialog(fixture) {
    const action = `${MODULE_ID}-probe`;
    const findButton = (): HTMLElement | null => document.querySelector(`[data-action=${action}]`);
    fixture.addCleanup(() => findButton()?.click());
    const answered: Promise<unknown> = foundry.applications.api.DialogV2.wait({
      window: { title: t("SelfCheck.title") },
      buttons: [{ action, label: t("Common.ok") }],
    });
    await expectSoon(() => ({ button: !!findButton() }), { button: true });
    findButton()?.click();
    expect({ answer: await answered }, { answer: action });
    await expectSoon(() => ({ closed: !findButton() }), { closed: true });
  },

  async notifications() {
    // The random id distinguishes this notification from that of an earlier run.
    const id = foundry.utils.randomID();
    const text = t("SelfCheck.probe", { name: `${MARKUP} ${id}` });
    showNotification("info", text);
    const findNotification = (): string | undefined =>
      [...document.querySelectorAll(".notification")]
        .map((element) => element.textContent.trim())
        .find((content) => content.includes(id));
    await expectSoon(() => ({ shown: !!findNotification() }), { shown: true });
    expect({ text: findNotification() }, { text });
  },

  async menus(fixture) {
    const findReference = (): Panel | undefined => listOpenPanels().find(({ layout }) => layout.key === "reference");
    if (!findReference()) fixture.addCleanup(() => findReference()?.close());
    const requireMenu = (key: string): { type: new () => Renderable; restricted?: boolean } =>
      requireValue(key, game.settings.menus.get(`${MODULE_ID}.${key}`));
    await new (requireMenu("reference").type)().render(true);
    await expectSoon(
      () => ({ opened: findReference()?.element.isConnected, restricted: requireMenu("selfCheck").restricted }),
      {
        opened: true,
        restricted: true,
      },
    );
    expect(
      { builder: game.settings.menus.has(`${MODULE_ID}.builder`) },
      { builder: game.settings.get("core", "noCanvas") },
    );
  },

  sceneControls() {
    const tools = Object.values(ui.controls.controls.tokens?.tools ?? {});
    const expectedTools = ["builder", "works", "enemy", "sitrep"].map((tool) => `${MODULE_ID}-${tool}`);
    expect(
      { tools: tools.map(({ name }) => name).filter((name) => expectedTools.includes(name)) },
      { tools: expectedTools },
    );
  },

  keybinding() {
    // Any list will do, because the user may have changed or removed the binding.
    expect({ registered: Array.isArray(game.keybindings.get(MODULE_ID, "toggleWindow")) }, { registered: true });
  },

  async sheetButton(fixture) {
    const sheet: Renderable & { id: string; close(): unknown } = requireValue(
      "actor.sheet",
      (await fixture.createActor()).sheet,
    );
    const v1 = fixture.recordHookCalls("getActorSheetHeaderButtons");
    const v2 = fixture.recordHookCalls("getHeaderControlsActorSheetV2");
    fixture.addCleanup(() => sheet.close());
    await sheet.render(true);
    const hasButton = (): boolean =>
      [...v1, ...v2].some(([, entries]) => entries.some((entry) => Object.values(entry).includes(`${MODULE_ID}-open`)));
    // A V2 sheet may ask for its menu's entries only when that is opened.
    if (!hasButton())
      document.getElementById(sheet.id)?.querySelector<HTMLElement>("[data-action=toggleControls]")?.click();
    await expectSoon(() => ({ button: hasButton() }), { button: true });
  },

  // Dark Heresy's attack dialog does not name its attacker, so Dig In must find the actor from the clicked sheet.
  async sheetElement(fixture) {
    const actor = await fixture.createActor();
    const sheet: Renderable & { close(): unknown } = requireValue("actor.sheet", actor.sheet);
    const hookCalls: unknown[][][] = [
      fixture.recordHookCalls("renderActorSheet"),
      fixture.recordHookCalls("renderActorSheetV2"),
    ];
    fixture.addCleanup(() => sheet.close());
    await sheet.render(true);
    await expectSoon(() => ({ rendered: hookCalls.flat().some(([app]) => app === sheet) }), { rendered: true });
    expect(
      {
        element: requireHtmlElement(readPath(sheet, "element")).isConnected,
        document: readPath(sheet, "document") === actor,
      },
      { element: true, document: true },
    );
  },

  async tracker(fixture) {
    const renders = fixture.recordHookCalls("renderCombatTracker");
    await ui.combat.render();
    const read = (): Record<string, unknown> => {
      const [app, html] = renders[0] ?? [];
      return { element: isElement(html), viewed: !!app && "viewed" in app };
    };
    await expectSoon(read, { element: true, viewed: true });
  },

  async cardText(fixture) {
    const scene = await fixture.createScene();
    const renders = fixture.recordHookCalls("renderChatMessageHTML");
    const name = `[[1d6]] @UUID[Scene.a]{b} ${MARKUP}`;
    await addWork(scene, { blueprint: "foxhole" }, 1, 1, { name, finished: false, hidden: true });
    const read = (): Record<string, unknown> => {
      const [message, html] = renders.findLast(([rendered]) => readFlag(rendered, "card")?.scene === scene.id) ?? [];
      return {
        "data-message-id": !!message && html?.dataset.messageId === message.id,
        name: html && readText(html, ".dig-in-heading b"),
        button: !!html?.querySelector("button[data-card=roll]"),
        style: html?.querySelector<HTMLElement>(".dig-in-fill")?.style.width,
      };
    };
    await expectSoon(read, { "data-message-id": true, name, button: true, style: "0%" });
  },
};

// Windows, templates, notifications, and the places where Dig In puts a button.
import { readFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { isElement } from "../../foundry/interface/elements.js";
import { notify } from "../../foundry/interface/notifications.js";
import { renderTemplate } from "../../foundry/interface/templates.js";
import { MODULE_ID, template } from "../../foundry/module.js";
import { needElement, valueAt } from "../../systems/untyped.js";
import { openPanels, Panel } from "../../ui/framework/panel.js";
import type { Checks } from "../bench.js";
import { expect, expectSoon, need } from "../expect.js";
import { addWork } from "../pieces.js";

/** A name that shows as typed only if it is escaped exactly once. */
const MARKUP = `<b>"A&amp;B"</b>`;

interface SelfCheckProbeView {
  name: string;
}

class Probe extends Panel<SelfCheckProbeView> {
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

/** The one way of opening a window that V1 and V2 share, and the one that Foundry uses for a settings menu. */
interface Opens {
  render(force: true): unknown;
}

const textAt = (root: ParentNode, selector: string): string | undefined => root.querySelector(selector)?.textContent;

export const interfaceChecks: Checks = {
  async templates() {
    const html = await renderTemplate(template("self-check-probe"), { name: MARKUP });
    const page = new DOMParser().parseFromString(html, "text/html");
    expect(
      { localize: textAt(page, "p"), partial: !!page.querySelector("[data-do=help]") },
      { localize: t("SelfCheck.probe", { name: MARKUP }), partial: true },
    );
    // A helper that a system or module has registered answers in place of a value of the same name.
    const bar = await renderTemplate(template("parts/bar"), { percent: 37, text: MARKUP });
    expect({ percent: /width: (.*)%/.exec(bar)?.[1] }, { percent: "37" });
  },

  async windows(bench) {
    const probe = new Probe();
    bench.afterwards(() => probe.close());
    await probe.show();
    const read = (): Record<string, unknown> => ({
      title: textAt(probe.element, ".window-title"),
      content: textAt(probe.element, ".window-content b"),
    });
    expect(read(), { title: MARKUP, content: MARKUP });
    probe.name = `${MARKUP} 2`;
    probe.refresh();
    await expectSoon(read, { title: probe.name, content: probe.name });
    const height = probe.element.offsetHeight;
    probe.setPosition({ height: height + 100 });
    probe.setPosition({ height: "auto" });
    await expectSoon(() => ({ "height: auto": probe.element.offsetHeight }), { "height: auto": height });
    probe.setPosition({ left: 120, top: 130 });
    await expectSoon(() => ({ left: probe.element.style.left, top: probe.element.style.top }), {
      left: "120px",
      top: "130px",
    });
    // A window that outgrows its room moves up, which it does in the middle of being drawn again.
    probe.setPosition({ top: window.innerHeight - height });
    probe.name = `${MARKUP} `.repeat(12);
    probe.refresh();
    const body = (): Element => need("body", probe.element.querySelector(".dig-in-body"));
    const isWhole = (): boolean =>
      body().scrollHeight <= body().clientHeight + 1 &&
      probe.element.getBoundingClientRect().bottom <= window.innerHeight + 1;
    await expectSoon(() => ({ content: read().content, whole: isWhole() }), { content: probe.name, whole: true });
    await probe.close();
    expect({ closed: !document.getElementById(probe.id) }, { closed: true });
  },

  async minimised(bench) {
    const probe = new Probe();
    bench.afterwards(() => probe.close());
    await probe.show();
    await probe.minimize();
    const heightOf = (part: string): number =>
      need(part, probe.element.querySelector(part)).getBoundingClientRect().height;
    const read = (): Record<string, unknown> => ({
      hidden: probe.element.offsetHeight <= heightOf(".window-header") + 10,
    });
    await expectSoon(read, { hidden: true });
  },

  async dialog(bench) {
    const action = `${MODULE_ID}-probe`;
    const button = (): HTMLElement | null => document.querySelector(`[data-action=${action}]`);
    bench.afterwards(() => button()?.click());
    const answered: Promise<unknown> = foundry.applications.api.DialogV2.wait({
      window: { title: t("SelfCheck.title") },
      buttons: [{ action, label: t("Common.ok") }],
    });
    await expectSoon(() => ({ button: !!button() }), { button: true });
    button()?.click();
    expect({ answer: await answered }, { answer: action });
    await expectSoon(() => ({ closed: !button() }), { closed: true });
  },

  async notifications() {
    // Its id tells it from that of an earlier run.
    const id = foundry.utils.randomID();
    const text = t("SelfCheck.probe", { name: `${MARKUP} ${id}` });
    notify("info", text);
    const shown = (): string | undefined =>
      [...document.querySelectorAll(".notification")]
        .map((one) => one.textContent.trim())
        .find((one) => one.includes(id));
    await expectSoon(() => ({ shown: !!shown() }), { shown: true });
    expect({ text: shown() }, { text });
  },

  async menus(bench) {
    const reference = (): Panel | undefined => openPanels().find(({ layout }) => layout.key === "reference");
    if (!reference()) bench.afterwards(() => reference()?.close());
    const menu = (key: string): { type: new () => Opens; restricted?: boolean } =>
      need(key, game.settings.menus.get(`${MODULE_ID}.${key}`));
    await new (menu("reference").type)().render(true);
    await expectSoon(() => ({ opened: reference()?.rendered, restricted: menu("selfCheck").restricted }), {
      opened: true,
      restricted: true,
    });
    expect(
      { builder: game.settings.menus.has(`${MODULE_ID}.builder`) },
      { builder: game.settings.get("core", "noCanvas") },
    );
  },

  sceneControls() {
    const tools = Object.values(ui.controls.controls.tokens?.tools ?? {});
    const ours = ["builder", "works", "sitrep"].map((tool) => `${MODULE_ID}-${tool}`);
    expect({ tools: tools.map(({ name }) => name).filter((name) => ours.includes(name)) }, { tools: ours });
  },

  async sheetButton(bench) {
    const sheet: Opens & { id: string; close(): unknown } = need("actor.sheet", (await bench.actor()).sheet);
    const v1 = bench.hear("getActorSheetHeaderButtons");
    const v2 = bench.hear("getHeaderControlsActorSheetV2");
    bench.afterwards(() => sheet.close());
    await sheet.render(true);
    const added = (): boolean =>
      [...v1, ...v2].some(([, entries]) => entries.some((entry) => Object.values(entry).includes(`${MODULE_ID}-open`)));
    // A V2 sheet may ask for its menu's entries only when that is opened.
    if (!added())
      document.getElementById(sheet.id)?.querySelector<HTMLElement>("[data-action=toggleControls]")?.click();
    await expectSoon(() => ({ button: added() }), { button: true });
  },

  // Dark Heresy's attack dialog does not say whose it is, so the sheet that was clicked has to.
  async sheetElement(bench) {
    const actor = await bench.actor();
    const sheet: Opens & { close(): unknown } = need("actor.sheet", actor.sheet);
    const heard: unknown[][][] = [bench.hear("renderActorSheet"), bench.hear("renderActorSheetV2")];
    bench.afterwards(() => sheet.close());
    await sheet.render(true);
    await expectSoon(() => ({ rendered: heard.flat().some(([app]) => app === sheet) }), { rendered: true });
    expect(
      { element: needElement(valueAt(sheet, "element")).isConnected, document: valueAt(sheet, "document") === actor },
      { element: true, document: true },
    );
  },

  async tracker(bench) {
    const renders = bench.hear("renderCombatTracker");
    await ui.combat.render();
    const read = (): Record<string, unknown> => {
      const [app, html] = renders[0] ?? [];
      return { element: isElement(html), viewed: !!app && "viewed" in app };
    };
    await expectSoon(read, { element: true, viewed: true });
  },

  async cardText(bench) {
    const scene = await bench.scene();
    const renders = bench.hear("renderChatMessageHTML");
    const name = `[[1d6]] @UUID[Scene.a]{b} ${MARKUP}`;
    await addWork(scene, { blueprint: "foxhole" }, 1, 1, { name, finished: false, hidden: true });
    const read = (): Record<string, unknown> => {
      const [message, html] = renders.findLast(([one]) => readFlag(one, "card")?.scene === scene.id) ?? [];
      return {
        "data-message-id": !!message && html?.dataset.messageId === message.id,
        name: html && textAt(html, ".dig-in-heading b"),
        button: !!html?.querySelector("button[data-card=roll]"),
        style: html?.querySelector<HTMLElement>(".dig-in-fill")?.style.width,
      };
    };
    await expectSoon(read, { "data-message-id": true, name, button: true, style: "0%" });
  },
};

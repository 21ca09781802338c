// Actor sheets. A V2 sheet's controls are in its ellipsis menu, and a V1 sheet's buttons are in its header.
import { button, draggableAs, h, icon } from "./dom.js";

const itemRow = (item) => draggableAs(item, h("li", {}, item.name));

export function createSheets(ApplicationV2) {
  class Sheet extends ApplicationV2 {
    static DEFAULT_OPTIONS = { classes: ["sheet", "actor"], position: { width: 420, left: 70, top: 60 } };

    constructor(actor) {
      super();
      Object.assign(this, { actor, document: actor, token: actor.token });
    }

    get title() {
      return this.token?.name ?? this.actor.name;
    }
    _renderHTML() {
      const { img, type } = this.actor;
      const body = h("div", { class: "sheet-body" }, h("p", {}, h("img", { src: img, alt: "" }), type));
      CONFIG.table.sheet.body?.(this.actor, body);
      body.append(h("ul", { class: "sheet-items" }, ...this.actor.items.map(itemRow)));
      return body;
    }
    _replaceHTML(body, content) {
      content.replaceChildren(body);
    }
  }

  // The names of these classes are those of their hooks.
  class DocumentSheetV2 extends Sheet {}
  class ActorSheetV2 extends DocumentSheetV2 {}
  class ActorSheet extends Sheet {
    _onFirstRender() {
      const buttons = [];
      Hooks.callAll("getActorSheetHeaderButtons", this, buttons);
      const draw = (one) =>
        button([icon(one.icon), game.i18n.localize(one.label)], one.onclick, { class: `header-button ${one.class}` });
      this.element.querySelector(".window-title").after(...buttons.map(draw));
    }
  }

  const sheets = new Map();
  return {
    sheetOf(actor) {
      if (!sheets.has(actor))
        sheets.set(actor, new { v1: ActorSheet, v2: ActorSheetV2 }[CONFIG.table.sheet.kind](actor));
      return sheets.get(actor);
    },
    written({ type }) {
      for (const [actor, sheet] of sheets) {
        if (!globalThis.fromUuidSync(actor.uuid)) sheet.close();
        else if (["Actor", "Item", "ActiveEffect"].includes(type)) sheet.render();
      }
    },
  };
}

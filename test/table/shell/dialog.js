import { strict } from "../client/strict.js";
import { button, h, markup } from "./dom.js";

/** Of DialogV2 there is only `wait`. It resolves to the pressed button's action, or to null when dismissed. */
export function defineDialog(ApplicationV2) {
  class DialogV2 extends ApplicationV2 {
    static DEFAULT_OPTIONS = { classes: ["dialog"], position: { width: 400 } };

    _renderHTML() {
      const { content, buttons, resolve } = this.options;
      const draw = ({ action, label, callback }) => {
        const press = async (event) => {
          resolve((await callback?.(event, event.currentTarget, this)) ?? action);
          await this.close();
        };
        return button(game.i18n.localize(label), press, { "data-action": action });
      };
      return h("div", { class: "sheet-body" }, markup("div", {}, content), buttons.map(draw));
    }
    _replaceHTML(body, content) {
      content.replaceChildren(body);
    }
    _onClose() {
      this.options.resolve(null);
    }
  }

  const wait = (options) =>
    new Promise((resolve, reject) => new DialogV2({ ...options, resolve }).render(true).catch(reject));
  return strict("DialogV2", { wait });
}

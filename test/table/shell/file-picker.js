import { button, h } from "./dom.js";

const IMAGES = ["table/shell/farm.svg", "modules/dig-in/assets/rubble.svg"];

/** Of the file picker there is only `browse`, which offers a few images and gives the chosen path to the callback. */
export function defineFilePicker(ApplicationV2) {
  return class FilePicker extends ApplicationV2 {
    static DEFAULT_OPTIONS = { classes: ["file-picker"], window: { title: "Image Browser" }, position: { width: 400 } };
    static implementation = this;

    browse() {
      return this.render(true);
    }
    _renderHTML() {
      const choose = (path) => () => (this.options.callback(path), this.close());
      return h(
        "div",
        { class: "sheet-body" },
        IMAGES.map((path) => button(path, choose(path))),
      );
    }
    _replaceHTML(body, content) {
      content.replaceChildren(body);
    }
  };
}

// The settings tab: each registered menu, and each setting with `config`.
import { button, h, icon } from "./dom.js";

const text = (key) => game.i18n.localize(key ?? "");

function field({ id, type, choices, range }) {
  const [scope, name] = id.split(/\.(.*)/);
  const value = game.settings.get(scope, name);
  const onchange = ({ target }) =>
    target.reportValidity() && game.settings.set(scope, name, type === Boolean ? target.checked : target.value);
  const shared = { name: id, onchange };
  if (choices) {
    const option = ([key, label]) => h("option", { value: key, selected: key === String(value) }, text(label));
    return h("select", shared, Object.entries(choices).map(option));
  }
  if (type === Boolean) return h("input", { ...shared, type: "checkbox", checked: value });
  return h("input", { ...shared, ...range, type: type === Number ? "number" : "text", required: true, value });
}

export function settingsTab() {
  const { isGM } = game.user;
  const group = (hint, ...content) => h("div", { class: "setting" }, content, h("small", {}, text(hint)));
  const menus = [...game.settings.menus]
    .filter(([, { restricted }]) => isGM || !restricted)
    .map(([id, menu]) => {
      const open = () => new menu.type().render(true);
      const label = [menu.icon && icon(menu.icon), text(menu.label)];
      return group(menu.hint, h("strong", {}, text(menu.name)), button(label, open, { "data-key": id }));
    });
  const settings = [...game.settings.settings.values()]
    .filter(({ config, scope }) => config && (isGM || scope !== "world"))
    .map((setting) => group(setting.hint, h("label", {}, h("strong", {}, text(setting.name)), field(setting))));
  return [h("h2", {}, "Settings"), ...menus, ...settings];
}

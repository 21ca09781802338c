// The plain windows that the system doubles use for their prompts and menus.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

export const labelled = (label, control) => element("label", { style: "display: block" }, `${label} `, control);

export function select(options, chosen, properties) {
  const list = element("select", properties, ...options.map((text, value) => element("option", { value }, text)));
  return Object.assign(list, { value: String(chosen) });
}

/** A dialog with this accessible name. `remove()` closes it. */
export function openPanel(name, ...children) {
  const style = "position: fixed; inset: auto auto 1rem 5rem; z-index: 5000; max-width: 22rem; margin: 0";
  const content = element("div", { className: "window-content" }, ...children);
  const panel = element("dialog", { open: true, style }, element("h2", {}, name), content);
  panel.setAttribute("aria-label", name);
  document.body.append(panel);
  return panel;
}

/** Roll and Cancel, which both close the panel that they are in. */
export function rollOrCancel(roll, cancel = () => {}) {
  const closing = (action) => (event) => {
    event.target.closest("dialog").remove();
    return action();
  };
  return element("footer", {}, button("Roll", closing(roll)), button("Cancel", closing(cancel)));
}

/** As much of `DialogV2.wait` as a question with buttons needs. */
export const DialogV2 = {
  wait: ({ window: { title }, content, buttons }) =>
    new Promise((resolve) => {
      const choice = (label, answer) => button(label, () => (panel.remove(), resolve(answer)));
      const choices = buttons.map(({ label, action }) => choice(label, action));
      const panel = openPanel(title, element("div", { innerHTML: content }), ...choices, choice("Close", null));
    }),
};

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) =>
  h("i", { class: name.includes("fa-") ? name : `fa-solid fa-${name}`, "aria-hidden": "true" });

export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);

export const iconButton = (label, name, onclick, attributes) =>
  button(icon(name), onclick, { class: "icon", "aria-label": label, title: label, ...attributes });

/** An element whose content is HTML, as a chat message's and a notification's are. */
export const markup = (tag, attributes, innerHTML) => Object.assign(h(tag, attributes), { innerHTML });

/** Follows the pointer from a press until its release. A press that hardly moves is no drag. */
export function drag(press, onMove, onEnd) {
  const stop = new AbortController();
  let dragged = false;
  const move = ({ clientX, clientY }) => {
    const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
    dragged ||= Math.hypot(dx, dy) > 3;
    if (dragged) onMove(dx, dy);
  };
  addEventListener("pointermove", move, stop);
  addEventListener("pointerup", () => (stop.abort(), onEnd?.(dragged)), stop);
}

/** Lets the user drag an element as they would one of Foundry's documents. */
export function draggableAs(dragged, element) {
  element.setAttribute("draggable", "true");
  element.addEventListener("dragstart", ({ dataTransfer }) => {
    dataTransfer.setData("text/plain", JSON.stringify(dragged.toDragData()));
  });
  return element;
}

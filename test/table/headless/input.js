// A mouse and a keyboard for a headless tab: the events that a browser sends, in its order, and what it does by default.
import { isDisabled, isVisible } from "./reading.js";

const FOCUSABLE = "a[href], button, input, select, summary, textarea, [tabindex]";
const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=button], [type=file])";
const BUTTONS = { left: 0, right: 2 };

export const isTextField = (element) => element.matches(TEXT_FIELD);

export function createInput(window) {
  const { document } = window;
  const modifiers = new Set();
  /** The text field that is being typed in: what it held before, and whether all of it is selected. */
  let typing = null;
  let selected = null;
  let hovered = null;

  function fire(target, Kind, type, details) {
    const keys = { shiftKey: modifiers.has("Shift"), ctrlKey: modifiers.has("Control") };
    const event = new window[Kind](type, { bubbles: true, cancelable: true, ...keys, ...details });
    Object.defineProperty(event, "timeStamp", { value: window.performance.now() });
    if (details?.dataTransfer) Object.assign(event, details);
    return target.dispatchEvent(event);
  }

  /** A browser reports a change only if the text ends up other than it was. */
  function commit() {
    const { field, before } = typing ?? {};
    typing = null;
    if (field && field.value !== before) fire(field, "Event", "change");
  }
  document.addEventListener("blur", commit, true);

  function write(field, value) {
    if (typing?.field !== field) typing = { field, before: field.value };
    field.value = value;
    selected = null;
    fire(field, "InputEvent", "input");
  }

  function focusFrom(element) {
    const target = element.closest(FOCUSABLE);
    if (target) target.focus();
    else document.activeElement.blur();
  }

  function tab() {
    const from = document.activeElement;
    const isStop = (one) =>
      one === from || (isVisible(one) && !isDisabled(one) && one.getAttribute("tabindex") !== "-1");
    const stops = [...document.querySelectorAll(FOCUSABLE)].filter(isStop);
    const next = stops.at((stops.indexOf(from) + (modifiers.has("Shift") ? -1 : 1)) % stops.length);
    next.focus();
    selected = next;
  }

  /** The key acts on whatever has the focus once its listeners have run. */
  function keyDefault(key) {
    const target = document.activeElement;
    const kept = () => (selected === target ? "" : target.value);
    if (key === "Tab") tab();
    else if (!isTextField(target)) {
      const presses = key === " " ? "button, input, summary" : "button, summary";
      if ([" ", "Enter"].includes(key) && target.matches(presses)) fire(target, "PointerEvent", "click", { detail: 0 });
    } else if (modifiers.has("Control")) {
      if (key === "a") selected = target;
    } else if (key === "Enter") commit();
    else if (key === "Backspace") write(target, [...kept()].slice(0, -1).join(""));
    else if ([...key].length === 1) write(target, kept() + key);
  }

  function keyDown(key) {
    if (["Shift", "Control"].includes(key)) modifiers.add(key);
    const code = /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : key;
    if (fire(document.activeElement, "KeyboardEvent", "keydown", { key, code })) keyDefault(key);
  }

  function keyUp(key) {
    modifiers.delete(key);
    fire(document.activeElement, "KeyboardEvent", "keyup", { key });
  }

  function hover(element, at) {
    if (element !== hovered) fire(element, "PointerEvent", "pointerover", at);
    hovered = element;
    fire(element, "PointerEvent", "pointermove", at);
  }

  function press(element, { button = "left", ...at }) {
    const details = { ...at, button: BUTTONS[button] };
    selected = null;
    fire(element, "PointerEvent", "pointerdown", details);
    if (fire(element, "MouseEvent", "mousedown", details)) focusFrom(element);
    if (button === "right") fire(element, "MouseEvent", "contextmenu", details);
  }

  function release(element, { button = "left", ...at }) {
    const details = { ...at, button: BUTTONS[button] };
    fire(element, "PointerEvent", "pointerup", details);
    fire(element, "MouseEvent", "mouseup", details);
  }

  /** `detail` counts the clicks of a double click. */
  function click(element, { button = "left", detail = 1, ...at } = {}) {
    hover(element, at);
    press(element, { button, detail, ...at });
    release(element, { button, detail, ...at });
    if (button !== "left" || !element.isConnected || isDisabled(element)) return;
    fire(element, "PointerEvent", "click", { detail, ...at });
    if (detail === 2) fire(element, "MouseEvent", "dblclick", { detail, ...at });
  }

  function choose(list, option) {
    list.focus();
    list.value = option.value;
    for (const type of ["input", "change"]) fire(list, "Event", type);
  }

  function dragAndDrop(source, target, at) {
    const dataTransfer = new window.DataTransfer();
    press(source, {});
    if (!fire(source, "MouseEvent", "dragstart", { dataTransfer })) return;
    const accepted = !fire(target, "MouseEvent", "dragover", { dataTransfer, ...at });
    if (accepted) fire(target, "MouseEvent", "drop", { dataTransfer, ...at });
    fire(source, "MouseEvent", "dragend", { dataTransfer });
  }

  return { fire, keyDown, keyUp, hover, press, release, click, choose, dragAndDrop };
}

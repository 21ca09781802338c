// Finds the effects of a press, so that a button that does nothing can be told from one that works.

/** A click raises the window that it lands in even if the button is dead, so the page is compared without z-indexes. */
const Z_INDEX = /z-index: \d+;/g;

/** Notifications leave the page by themselves, and the map is redrawn only by a write, so both are counted instead. */
const isCompared = ({ id }) => id !== "notifications" && id !== "board";

function readPage(document) {
  const parts = [document.querySelector("#hud"), ...[...document.body.children].filter(isCompared)];
  return parts.map(({ outerHTML }) => outerHTML.replace(Z_INDEX, "")).join();
}

/** A button that opens a window which is already open only raises that window. */
function readStacking(document, pressedWindow) {
  const others = [...document.body.children].filter((part) => part !== pressedWindow);
  return others.map(({ style }) => style.zIndex).join();
}

/** Counts the effects that leave no trace in the page. A pan counts even if the view is already at its target. */
function countCalls(window) {
  const counts = { pan: 0, download: 0, filePicker: 0, reveal: 0 };
  const { canvas, document } = window;
  const { animatePan } = canvas;
  canvas.animatePan = (target) => {
    counts.pan++;
    return animatePan(target);
  };
  // happy-dom follows a download link by calling `window.open`.
  window.open = () => void counts.download++;
  document.addEventListener("click", ({ target }) => {
    if (target.matches("input[type=file]")) counts.filePicker++;
  });
  // Only a script puts the focus on an element that is not a control, which it does to bring that into view.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".dig-in-body [tabindex='-1']")) counts.reveal++;
  });
  return counts;
}

const countsByWindow = new WeakMap();

/** Each reading is a number or a string, so that two readings can be compared with `!==`. */
function takeReadings({ table, page: { window } }, pressedWindow) {
  if (!countsByWindow.has(window)) countsByWindow.set(window, countCalls(window));
  return {
    ...countsByWindow.get(window),
    write: table.writes,
    notification: window.practiceTable.env.notices.length,
    page: readPage(window.document),
    stacking: readStacking(window.document, pressedWindow),
    selection: window.canvas.tokens.controlled.map(({ id }) => id).join(),
  };
}

/**
 * Starts watching before `button` is pressed. Returns a function that lists the effects since then, such as "write".
 */
export function watchEffects(client, button) {
  const pressedWindow = button.closest(".application");
  const before = takeReadings(client, pressedWindow);
  return () => {
    const after = takeReadings(client, pressedWindow);
    return Object.keys(after).filter((effect) => after[effect] !== before[effect]);
  };
}

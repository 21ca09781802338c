// What every panel is held to. accessibility.test.js sees that none is left out.
import { expect } from "vitest";
import { windowOf } from "../steps/interface.js";

/** In the page. `isList` lets it scroll, as long as its main button stays in view. */
function faultsOfLayout(root, isList) {
  const isWithin = (box, { left, top, right, bottom }) =>
    box.left >= left - 1 && box.top >= top - 1 && box.right <= right + 1 && box.bottom <= bottom + 1;
  const frame = root.getBoundingClientRect();
  const body = root.querySelector(".dig-in-body");
  body.scrollTop = 0;
  const main = [...root.querySelectorAll(".dig-in-main")].filter((button) => button.checkVisibility()).slice(0, 1);
  const cutOff = [...body.querySelectorAll("button, label, h2, th, td, dd, dt")].filter(
    (part) => part.clientWidth > 0 && part.scrollWidth > part.clientWidth + 1,
  );
  const [unfilled] = root.innerHTML.match(/DIGIN\.[\w.-]+|{\w+}|undefined|NaN|\[object/) ?? [];
  return [
    !isWithin(frame, { left: 0, top: 0, right: 1366, bottom: 768 }) && "is partly off the screen",
    body.scrollWidth > body.clientWidth && "scrolls sideways",
    !isList && body.scrollHeight > body.clientHeight && "scrolls",
    main.some((button) => !isWithin(button.getBoundingClientRect(), frame)) && "hides its main button",
    ...cutOff.map(({ textContent }) => `cuts off “${textContent.trim()}”`),
    unfilled && `shows ${unfilled}`,
  ].filter(Boolean);
}

/** In the page. Lists the words that are broken across lines. Only a word that is wider than a window may be. */
export function listBrokenWords(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const broken = [];
  while (walker.nextNode()) {
    for (const { 0: word, index } of walker.currentNode.data.matchAll(/\b\p{L}{2,24}\b/gu)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      if (range.getClientRects().length > 1) broken.push(`breaks “${word}”`);
    }
  }
  return broken;
}

/**
 * In the page. Notes each control that gets the focus and shows it, and gives the number of presses of Tab that are
 * needed.
 */
function watchFocus(root) {
  const controls = [
    ...root.querySelectorAll(
      ".window-content :is(button, input, select, textarea, summary, [tabindex='0'], [data-do])",
    ),
  ];
  // The arrow keys choose among radio buttons.
  const groupOf = (control) => (control.type === "radio" ? control.name : control);
  const usable = controls.filter((control) => control.checkVisibility() && !control.disabled);
  const unseen = new Set(usable.map(groupOf));
  const note = ({ target }) => {
    const ringed = target.type === "radio" ? target.closest("label") : target;
    const { x, y, width, height } = target.getBoundingClientRect();
    // For a moment, an unseen shield lies where the last click was.
    const layers = document.elementsFromPoint(x + width / 2, y + height / 2);
    const isOnTop = ringed.contains(layers.find((layer) => !layer.matches(".dig-in-shield")) ?? null);
    if (isOnTop && getComputedStyle(ringed).outlineStyle !== "none") unseen.delete(groupOf(target));
  };
  root.addEventListener("keyup", note);
  root.unseen = () => [...unseen].map((control) => control.outerHTML ?? control);
  [...root.querySelectorAll(".window-header button")].at(-1).focus();
  return unseen.size;
}

async function faultsOfKeyboard({ page }, window) {
  const stops = await window.evaluate(watchFocus);
  for (let presses = 0; presses < stops; presses++) await page.keyboard.press("Tab");
  return (await window.evaluate((root) => root.unseen())).map((control) => `Tab does not show ${control}`);
}

const WITHOUT_RULES = ["ask", "reference", "drawing"];

/** Holds an open window to the screen, both themes, axe and the keyboard. The test goes on, and fails at its end. */
export async function inspect(client, kind, { name = kind, isList = false } = {}) {
  const window = windowOf(client, kind);
  await window.waitFor();
  await window.dispatchEvent("pointerdown");
  await client.screenshot(`windows-${client.login}-${name}`);
  const faults = [
    ...(await window.evaluate(faultsOfLayout, isList)),
    ...(await window.evaluate(listBrokenWords)),
    ...(await client.axe(window)),
    ...(await faultsOfKeyboard(client, window)),
  ];
  const rulesLinks = await window.locator("[data-do=help]").count();
  if (rulesLinks === 0 && !WITHOUT_RULES.includes(kind)) faults.push("has no link to the rules");
  const isPage = (await window.locator(".dig-in-navigation").count()) > 0;
  if (isPage && (await window.locator(".dig-in-main").count()) > 1) faults.push("has two primary buttons");
  expect.soft(faults, `${client.login}'s ${name}`).toEqual([]);
}

/** Inspects a window, and leaves it by Escape. */
export async function visit(client, kind, options) {
  await inspect(client, kind, options);
  await client.page.keyboard.press("Escape");
  await windowOf(client, kind).waitFor({ state: "detached" });
}

/**
 * Runs in the page. Measures the share of the map that no Dig In window covers. Foundry's own controls and sidebar are
 * wider than the practice table's, so the map is taken to be as narrow as it is there.
 */
export function measureVisibleShare() {
  const boxes = [...document.querySelectorAll(".dig-in-window")].map((frame) => frame.getBoundingClientRect());
  const isCovered = (x, y) => boxes.some((box) => x >= box.left && x < box.right && y >= box.top && y < box.bottom);
  let [all, visible] = [0, 0];
  for (let x = 50; x < innerWidth - 350; x += 4)
    for (let y = 0; y < innerHeight; y += 4) [all, visible] = [all + 1, visible + !isCovered(x, y)];
  return visible / all;
}

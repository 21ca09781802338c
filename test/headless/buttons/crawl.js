// Finds every button of Dig In's by itself: it presses each one that it can see, and looks for more in what that opens.
import { openHeadlessTable } from "../../table/headless/table.js";
import { watchEffects } from "./effects.js";

const BUTTONS =
  '.dig-in-panel button, .dig-in-card button, button.dig-in, [data-tool^="dig-in"], [data-key^="dig-in."]';
const POINTER = { clientX: 700, clientY: 400, detail: 1 };

const buttonsIn = (root) =>
  [...(root?.querySelectorAll("button") ?? [])].filter((button) => !button.disabled && button.matches(BUTTONS));

const buttonsOf = ({ page }) => buttonsIn(page.window.document);

/** It runs for seconds by itself, so what its first click does never ends before the second. */
const SELF_CHECK = "dig-in.selfCheck";

const HUDS = ["Sergeant", "Gunner", "Guardsman 1", "Raider 3"].map((name) => `hud ${name}`);

/** Tells one kind of button from another. Rows that are alike are one kind, unless they lead to different windows. */
function kindOf(button) {
  const { do: action, id = "", card, digIn, tool, key } = button.dataset;
  const window = button.closest(".dig-in-window");
  const place = button.closest(".dig-in-panel")?.id.split("-")[2] ?? (card ? "card" : "");
  const which = { answer: window?.querySelector(".window-title").textContent + id, work: button.textContent }[action];
  const name = action
    ? `${action} ${which ?? id.replace(/\b\w{16}\b|\d+/g, "")}`
    : (card ?? digIn?.split("-")[0] ?? tool ?? key ?? "tracker");
  return `${place} ${name}`.trim();
}

const findButton = (client, kind) => buttonsOf(client).find((button) => kindOf(button) === kind);

/** The last to log in is the one who presses. Nothing takes any time, so a first click is done with before the second. */
async function sitDown(world, logins) {
  const table = await openHeadlessTable({
    latency: 0,
    edit: (seeded) => Object.assign(seeded, structuredClone(world)),
  });
  for (const login of logins) await table.join(login, { pseudo: login === logins.at(-1) });
  const client = table.clients.at(-1);
  await client.tab("settings");
  await client.rolls(...Array(999).fill(5));
  return client;
}

const stateOf = ({ table, page: { window } }) => ({
  errors: [...table.errors],
  writes: table.writes,
  dice: window.practiceTable.env.dice.length,
  notices: window.practiceTable.env.notices.length,
  windows: [...window.document.body.children]
    .filter((one) => one.matches(".dig-in-window"))
    .map(({ textContent }) => textContent),
});

/** A quick and a slow double click have their second click this long after the first. */
const REPEAT_AFTER_MS = [30, 200];

/**
 * Clicks a button, and then again at each of the two speeds. A later click lands on whatever has taken the button's
 * place. Returns the state after the first click as `once`, and after all of them as `repeated`.
 */
async function clickRepeatedly(client, first) {
  const holder = first.closest(".dig-in-window, .chat-message, #token-hud, #settings, #sidebar, #scene-controls");
  const address = holder.id ? `#${holder.id}` : `[data-message-id="${holder.dataset.messageId}"]`;
  const within = () => buttonsIn(client.page.window.document.querySelector(address));
  const place = within().indexOf(first);
  let once;
  await client.page.act(({ click }) => {
    click(first, POINTER);
    for (const gap of REPEAT_AFTER_MS) {
      client.table.clock.after(gap, () => {
        once ??= stateOf(client);
        click(within()[place] ?? first, POINTER);
      });
    }
  });
  return { once, repeated: stateOf(client) };
}

/** Double-clicks a button, and returns what came of it. */
async function tryButton(client, kind) {
  const button = findButton(client, kind);
  const wasChosen = button.matches("[aria-pressed=true], [aria-selected=true]");
  const listEffects = watchEffects(client, button);
  const states = await clickRepeatedly(client, button);
  return { kind, wasChosen, ...states, effects: listEffects() };
}

function openHud(client, step) {
  return client.evaluate((name) => {
    const token = canvas.scene.tokens.getName(name)?.object;
    if (token?.control()) canvas.tokens.hud.bind(token);
  }, step.slice("hud ".length));
}

/**
 * Double-clicks each kind of button, and returns `{ kind, wasChosen, once, repeated, effects, seen }` for each press.
 * `seen` is what `look` finds afterwards. A button that another has done away with is reached again at a new table, by
 * the steps that first showed it.
 */
export async function crawl(worlds, logins, look) {
  const presses = [];
  const wasPressed = (kind) => presses.some((press) => press.kind === kind);
  for (const world of worlds) {
    const ways = new Map();
    let client;
    const shown = () =>
      new Set(
        buttonsOf(client)
          .map(kindOf)
          .filter((kind) => kind !== SELF_CHECK),
      );
    const take = (step) =>
      HUDS.includes(step) ? openHud(client, step) : clickRepeatedly(client, findButton(client, step));
    const note = (way) => shown().forEach((kind) => ways.has(kind) || ways.set(kind, way));

    async function startAgain(way) {
      await client?.table.close();
      client = await sitDown(world, logins);
      for (const step of way) if (HUDS.includes(step) || shown().has(step)) await take(step);
    }

    await startAgain([]);
    note([]);
    for (const hud of HUDS) {
      await take(hud);
      note([hud]);
    }
    // What only opens a window is pressed in every world, as the window differs.
    const tried = new Set();
    const isDue = (kind) =>
      !tried.has(kind) && (!wasPressed(kind) || /^(dig-in-(works|sitrep)|navigation tab|works work|open)/.test(kind));
    const due = () => [...ways.keys()].filter(isDue);
    while (due().length > 0) {
      const here = shown();
      const kind = due().findLast((one) => here.has(one) && !one.startsWith("dig-in.")) ?? due()[0];
      if (!here.has(kind)) await startAgain(ways.get(kind));
      tried.add(kind);
      if (!shown().has(kind)) continue;
      presses.push({ ...(await tryButton(client, kind)), seen: look(client) });
      note([...ways.get(kind), kind]);
    }
    await client.table.close();
  }
  return presses;
}

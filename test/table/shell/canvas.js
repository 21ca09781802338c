// The `canvas` global, and the SVG map behind it.
import { strict } from "../client/strict.js";
import { svg } from "./dom.js";
import { createHud } from "./hud.js";
import { Token } from "./placeable.js";
import { listenToPointer } from "./pointer.js";
import { SCENERY, stacked } from "./scenery.js";

function levelToView({ name, levels }, id) {
  const level = levels.get(id) ?? [...levels.values()][0];
  if (!level) throw new Error(`The scene ${name} has no level to draw.`);
  return level;
}

export function createCanvas(env, { drawn }) {
  const [board, stage, sheet] = ["#board", "#stage", "#map"].map((id) => document.querySelector(id));
  const layers = Object.fromEntries([...Object.keys(SCENERY), "Token"].map((type) => [type, svg("g")]));
  const placeables = new Map();
  const camera = { x: 0, y: 0, scale: 1 };
  const hud = createHud();
  sheet.append(...Object.values(layers));

  function pan(to = {}) {
    const { x, y, scale } = Object.assign(camera, to);
    const [left, top] = [board.clientWidth / 2 - x * scale, board.clientHeight / 2 - y * scale];
    stage.style.cssText = `transform: translate(${left}px, ${top}px) scale(${scale}); --scale: ${scale}`;
    Hooks.callAll("canvasPan", canvas, { x, y, scale });
  }

  function toScene({ clientX, clientY }) {
    const { left, top } = stage.getBoundingClientRect();
    return { x: (clientX - left) / camera.scale, y: (clientY - top) / camera.scale };
  }

  function toScreen({ x, y }) {
    const { left, top } = stage.getBoundingClientRect();
    return { x: left + x * camera.scale, y: top + y * camera.scale };
  }

  function remove(token) {
    token.release();
    token.setTarget(false, { releaseOthers: false });
    if (hud.object === token) hud.close();
    token.element.remove();
    placeables.delete(token.id);
  }

  const drawLayer = (type) => layers[type].replaceChildren(...SCENERY[type](canvas.scene).filter(Boolean));

  function drawTokens(documents) {
    const { tokens } = canvas.scene;
    for (const token of placeables.values()) if (!tokens.has(token.id)) remove(token);
    for (const document of documents.filter(({ id }) => tokens.has(id))) {
      if (!placeables.has(document.id)) placeables.set(document.id, new Token(document));
      placeables.get(document.id).draw();
    }
    // Of two with the same elevation and `sort`, the later is on top.
    const order = stacked(tokens.contents).flatMap(({ object }) => object?.element ?? []);
    if (order.some((element, at) => layers.Token.children[at] !== element)) layers.Token.append(...order);
  }

  async function view(scene, level) {
    if (!drawn) return;
    env.announceView(scene);
    if (canvas.ready) Hooks.callAll("canvasTearDown", canvas);
    if (scene && env.generation >= 14) canvas.level = levelToView(scene, level);
    for (const token of placeables.values()) remove(token);
    env.history.clear();
    Object.assign(canvas, { ready: false, scene: scene ?? null });
    for (const layer of [...Object.values(layers), document.querySelector("#measurement")]) layer?.replaceChildren();
    if (!scene) return;
    await env.track(new Promise((resolve) => setTimeout(resolve)));
    if (canvas.scene !== scene) return;
    const { width, height, sceneWidth, sceneHeight } = scene.dimensions;
    for (const [name, value] of Object.entries({ width, height })) sheet.setAttribute(name, value);
    const scale = Math.min(board.clientWidth / sceneWidth, board.clientHeight / sceneHeight);
    pan({ x: width / 2, y: height / 2, scale });
    Object.keys(SCENERY).forEach(drawLayer);
    drawTokens(scene.tokens.contents);
    canvas.ready = true;
    Hooks.callAll("canvasReady", canvas);
  }

  function written({ type, action, data, parent }, documents) {
    const { scene } = canvas;
    if (type === "Scene") {
      const activated = documents.find((one, at) => action !== "delete" && data[at].active);
      const redrawn = ["grid", "width", "height", "padding", "background"].some(
        (key) => key in Object(data[documents.indexOf(scene)]),
      );
      if (scene && !game.scenes.has(scene.id)) view(null);
      else if (activated || redrawn) view(activated ?? scene);
      return;
    }
    if (!canvas.ready) return;
    if (type === "ActiveEffect") drawTokens(scene.tokens.filter(({ actor }) => actor === documents[0].parent));
    if (parent === scene.uuid && type === "Token") drawTokens(documents);
    else if (parent === scene.uuid && type in SCENERY) drawLayer(type);
    if (["ActiveEffect", "Combatant"].includes(type) || documents.includes(hud.object?.document)) hud.render();
  }

  const tokens = strict("canvas.tokens", {
    hud,
    undoHistory: () => env.history.undo("Token"),
    get: (id) => placeables.get(id),
    // The table's map takes clicks for tokens whichever control is open, so it has no layer to switch to.
    activate: () => tokens,
    releaseAll: () => tokens.controlled.forEach((token) => token.release()),
    get placeables() {
      return [...placeables.values()];
    },
    get controlled() {
      return this.placeables.filter(({ controlled }) => controlled);
    },
  });
  const undoing = (type) => strict(`the layer of ${type}`, { undoHistory: () => env.history.undo(type) });
  Object.assign(canvas, {
    ...(drawn && { regions: undoing("Region"), tiles: undoing("Tile"), walls: undoing("Wall") }),
    tokens: drawn ? tokens : undefined,
    stage: drawn
      ? strict("canvas.stage", {
          pivot: camera,
          get scale() {
            return { x: camera.scale };
          },
        })
      : undefined,
    animatePan: async ({ x, y, scale = camera.scale }) => pan({ x, y, scale }),
    ...(env.generation >= 14 && { level: null }),
  });
  addEventListener("resize", () => pan());
  if (drawn) listenToPointer(board, { camera, pan, toScene, hud, previews: layers.Token });
  return { view, written, pan, toScene, toScreen, animated: ({ object }) => object?.refresh() };
}

// The layers of the map that lie under the tokens.
import { HEX_LENGTH } from "../client/grid.js";
import { svg } from "./dom.js";

function gridPattern({ isSquare, columns, size }) {
  const side = (size * HEX_LENGTH) / 2;
  const [half, top] = [size / 2, side / 2];
  const hexes = `M0 ${top}L${half} 0L${size} ${top}v${side}L${half} ${2 * side}L0 ${3 * top}zM${half} ${2 * side}v${side}`;
  const tile = { width: size, height: isSquare ? size : 3 * side, patternUnits: "userSpaceOnUse" };
  const line = svg("path", { class: "grid-line", d: isSquare ? `M0 0H${size}V${size}H0z` : hexes });
  return svg("pattern", { id: "grid", ...tile, patternTransform: columns && "matrix(0 1 1 0 0 0)" }, line);
}

function ground({ dimensions, background, grid }) {
  const box = {
    x: dimensions.sceneX,
    y: dimensions.sceneY,
    width: dimensions.sceneWidth,
    height: dimensions.sceneHeight,
  };
  return [
    svg("rect", { ...box, fill: "#66704a" }),
    background.src && svg("image", { ...box, href: background.src }),
    ...(grid.isGridless ? [] : [gridPattern(grid), svg("rect", { ...box, fill: "url(#grid)" })]),
  ];
}

function tile({ id, x, y, width, height, rotation, texture, hidden, alpha }) {
  const [cx, cy] = game.release.generation >= 14 ? [x, y] : [x + width / 2, y + height / 2];
  return svg("image", {
    ...{ x: -width / 2, y: -height / 2, width, height, href: texture.src, preserveAspectRatio: "none" },
    ...{ transform: `translate(${cx} ${cy}) rotate(${rotation})`, opacity: hidden ? 0.5 : alpha, "data-tile": id },
  });
}

/** The GM sees a dashed outline of the Regions that Foundry shows only on their own layer. */
function region({ id, polygons, color, visibility }) {
  const always = visibility === CONST.REGION_VISIBILITY.ALWAYS;
  const d = polygons.map(({ points }) => `M${points.join(" ")}z`).join("");
  const look = { class: always ? "region" : "region faint", fill: color, stroke: color };
  return (always || game.user.isGM) && svg("path", { d, ...look, "data-region": id });
}

/**
 * The map's own walls stand for its picture. Foundry shows no wall on the map, so one that a work made is only hinted
 * at.
 */
function wall({ id, c: [x1, y1, x2, y2], door, ds, sight, flags }) {
  const isDoor = door === CONST.WALL_DOOR_TYPES.DOOR;
  if (flags["dig-in"]?.part && !isDoor)
    return game.user.isGM && svg("line", { x1, y1, x2, y2, class: "region faint", stroke: "#fff", "data-wall": id });
  const kind = isDoor ? `door ${["closed", "open", "locked"][ds]}` : sight === 0 ? "window" : "solid";
  return svg("line", { x1, y1, x2, y2, class: `wall ${kind}`, "data-wall": id });
}

export const stacked = (documents) => documents.toSorted((a, b) => a.elevation - b.elevation || a.sort - b.sort);

/** By the type of document that each layer draws, from the bottom up. */
export const SCENERY = {
  Scene: ground,
  Tile: ({ tiles }) => stacked(tiles.filter(({ hidden }) => game.user.isGM || !hidden)).map(tile),
  Region: ({ regions }) => regions.map(region),
  Wall: ({ walls }) => walls.map(wall),
};

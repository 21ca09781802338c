// The maps of the ready-made defences are made of these pieces. Places and sizes are given in spaces of 100 pixels.
import * as b from "../brushes.js";

const [WIDTH, HEIGHT] = [2400, 1400];

export const toPixels = (spaces) => spaces.map((length) => length * 100);

/** A whole map. `ground` is its colour, which `patches` mottle, and a fine grain lies over everything. */
export function map(ground, patches, body) {
  const mottling = b.times(70, () =>
    b.blot([b.between(0, WIDTH), b.between(0, HEIGHT)], b.between(60, 190), b.oneOf(patches), 'opacity=".55"'),
  );
  const whole = `filterUnits="userSpaceOnUse" x="0" y="0" width="${WIDTH}" height="${HEIGHT}"`;
  const grain = b.times(46, () =>
    b.line(
      `M${b.between(0, 230)} ${b.between(0, 230)}l${b.between(-5, 5)} ${b.between(3, 9)}`,
      b.oneOf(["#000", "#fff"]),
      2,
    ),
  );
  const definitions =
    `<filter id="soft" ${whole}><feGaussianBlur stdDeviation="26"/></filter>` +
    `<pattern id="grain" width="240" height="240" patternUnits="userSpaceOnUse">${grain}</pattern>`;
  const fill = (paint, more = "") => `<rect width="${WIDTH}" height="${HEIGHT}" fill="${paint}" ${more}/>`;
  const drawing = fill(ground) + b.filtered("soft", mottling) + body + fill("url(#grain)", 'opacity=".09"');
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" ` +
    `stroke-linejoin="round" stroke-linecap="round"><defs>${definitions}</defs>${drawing}</svg>\n`
  )
    .replace(/\d+\.\d{3,}/g, (number) => String(Math.round(Number(number))))
    .replaceAll(" />", "/>");
}

export function area([x, y, width, height], fill, more = "") {
  const [left, top, across, down] = toPixels([x, y, width, height]);
  return `<rect x="${left}" y="${top}" width="${across}" height="${down}" fill="${fill}" ${more}/>`;
}

/** A track or a stream along the path `d`, which is in pixels. Each band is a colour and a width. */
export const ribbon = (d, ...bands) => bands.map(([colour, width, more]) => b.line(d, colour, width, more)).join("");

export const dirtRoad = (d, width = 150) =>
  ribbon(
    d,
    ["#7c7448", width + 34, 'opacity=".6"'],
    ["#a08a5e", width],
    ["#8d774e", width * 0.55],
    ["#a8946a", width * 0.36],
  );

/** A field with furrows or rows of a crop, which run from north to south. */
export function field([x, y, width, height], soil, rows) {
  const furrows = b.times(
    Math.floor(width * 4) - 1,
    (index) => `M${(x + (index + 1) / 4) * 100} ${y * 100 + 14}v${height * 100 - 28}`,
  );
  return (
    area([x, y, width, height], soil, 'rx="18" opacity=".85"') +
    b.line(furrows, rows, 9, 'stroke-dasharray="46 9" opacity=".7"')
  );
}

export function tree(place, radius = b.between(44, 62), greens = ["#2c4a26", "#3b6130", "#4f7a3b"]) {
  const [x, y] = toPixels(place);
  const crown = (shade, scale, lift) =>
    b.times(6, (index) => {
      const [dx, dy] = b.polar(radius * scale * 0.5, index * 60 + b.between(0, 30));
      return b.disc([x + dx - lift, y + dy - lift], radius * scale * 0.56, greens[shade]);
    });
  return (
    b.disc([x + 12, y + 14], radius * 1.05, "#000", 'opacity=".28"') +
    crown(0, 1, 0) +
    crown(1, 0.76, 4) +
    crown(2, 0.42, 10)
  );
}

export function rock(place, radius, [dark, light] = ["#5d5a55", "#85817a"]) {
  const [x, y] = toPixels(place);
  return (
    b.blot([x + 8, y + 10], radius, "#000", 'opacity=".3"') +
    b.blot([x, y], radius, dark, b.edge("#2b2926", 3)) +
    b.blot([x - radius * 0.2, y - radius * 0.2], radius * 0.55, light)
  );
}

/** Returns places at random within a rectangle. */
export const scatter = (count, [x, y, width, height]) =>
  Array.from({ length: count }, () => [b.between(x, x + width), b.between(y, y + height)]);

/**
 * A building seen without its roof. `openings` is keyed as the walls of its ready-made defence are, by the side and the
 * place along it.
 */
export function building([x, y, width, height], openings, { floor, wall }, furniture = "") {
  const boards = b.times(height * 4 - 1, (index) => `M${x * 100} ${y * 100 + (index + 1) * 25}h${width * 100}`);
  const drawOpening = ([key, kind]) => {
    const [side, place] = key.split(" ");
    const along = Number(place) + 0.5;
    const centre = {
      north: [x + along, y],
      south: [x + along, y + height],
      west: [x, y + along],
      east: [x + width, y + along],
    }[side];
    const leaf =
      kind === "door"
        ? b.box(76, 22, floor) + b.box(72, 10, "#5a3a1c", b.edge("#24160a", 2))
        : b.box(60, 12, "#a9cfe0", b.edge("#24303a", 2));
    return b.at(toPixels(centre), side === "north" || side === "south" ? 0 : 90, leaf);
  };
  return (
    area([x + 0.06, y + 0.06, width + 0.16, height + 0.18], "#000", 'rx="10" opacity=".3"') +
    area([x, y, width, height], floor) +
    b.line(boards, "#000", 2, 'opacity=".2"') +
    furniture +
    area([x, y, width, height], "none", b.edge("#221a12", 21)) +
    area([x, y, width, height], "none", b.edge(wall, 15)) +
    Object.entries(openings).map(drawOpening).join("")
  );
}

export const table = (place, turn = 0) =>
  b.at(toPixels(place), turn, b.box(84, 44, "#6d4b27", `rx="4" ${b.edge("#2e1f10", 2)}`));

export const bed = (place, turn = 0) =>
  b.at(
    toPixels(place),
    turn,
    b.box(86, 46, "#8a4a3c", `rx="5" ${b.edge("#2e1f10", 2)}`) + b.at([-29, 0], 0, b.box(20, 34, "#e4dbc5", 'rx="5"')),
  );

export const barrel = (place) =>
  b.disc(toPixels(place), 18, "#86602f", b.edge("#2e1f10", 3)) +
  b.disc(toPixels(place), 11, "none", b.edge("#4a3319", 2));

export const hay = (place) =>
  b.blot(toPixels(place), 40, "#b99a3e", b.edge("#6f5a1e", 2)) + b.blot(toPixels(place), 24, "#d6b955");

export const well = (place) =>
  b.disc(toPixels(place), 34, "#8d8a82", b.edge("#33312d", 3)) + b.disc(toPixels(place), 20, "#1f3644");

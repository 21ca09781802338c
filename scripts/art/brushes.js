/** What the pictures are made of. Chance is seeded afresh for each picture, so redrawing one changes no other. */
let seed = 1;

export function reseed(name) {
  seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2147483647, 7);
}

export function between(low, high) {
  seed = (seed * 48271) % 2147483647;
  return low + ((high - low) * seed) / 2147483647;
}

export const oneOf = (items) => items[Math.floor(between(0, items.length))];
export const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");
export const polar = (radius, degrees) => [Math.cos, Math.sin].map((f) => radius * f((degrees * Math.PI) / 180));
export const at = ([x, y], turn, body) => `<g transform="translate(${x} ${y})rotate(${turn})">${body}</g>`;
export const path = (d, fill, more = "") => `<path d="${d}" fill="${fill}" ${more}/>`;
export const line = (d, colour, width, more = "") =>
  path(d, "none", `stroke="${colour}" stroke-width="${width}" ${more}`);
export const disc = ([x, y], r, fill, more = "") => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}" ${more}/>`;
export const ring = (r, colour, width, more = "") =>
  disc([0, 0], r, "none", `stroke="${colour}" stroke-width="${width}" ${more}`);
export const box = (width, height, fill, more = "") =>
  `<rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" fill="${fill}" ${more}/>`;
export const edge = (colour, width = 1.5) => `stroke="${colour}" stroke-width="${width}"`;
export const filtered = (id, body) => `<g filter="url(#${id})">${body}</g>`;
export const polygon = (count, corner) => `M${times(count, (index) => `${corner(index).join(" ")} `)}Z`;

/** A ragged patch. */
export const blot = (place, radius, fill, more = "") =>
  at(
    place,
    between(0, 90),
    path(
      polygon(7, (i) => polar(radius * between(0.7, 1.15), i * 51)),
      fill,
      more,
    ),
  );

/** A piece that repeats is defined once and then placed, so that the file stays small. */
export const define = (id, body) => `<defs><g id="${id}">${body}</g></defs>`;

export const place = (id, [x, y], turn, { scale = 1, fill } = {}) =>
  `<use href="#${id}" transform="translate(${x} ${y})rotate(${turn})scale(${scale})" ${fill ? `fill="${fill}"` : ""}/>`;

export const stone = (where, scale = between(0.5, 1.2)) =>
  place("stone", where, between(0, 360), { scale, fill: oneOf(["#9b8e78", "#7f7462", "#a58a60"]) });
export const bag = (where, turn, scale = 1, fills = ["#c9b584", "#bda876", "#d2c092", "#b3a070"]) =>
  place("bag", where, turn + between(-5, 5), { scale, fill: oneOf(fills) });
export const burstBag = (where, turn, scale = 1) => place("burst", where, turn, { scale });
export const stake = (where) => place("stake", where, 0);
export const shovel = (where, turn, scale = 1) => place("shovel", where, turn, { scale });
export const tape = (d) =>
  line(d, "#2a1c10", 6.5, 'opacity=".55"') +
  line(d, "#f7f1e0", 4.5) +
  line(d, "#d83a24", 4.5, 'stroke-dasharray="7.5" stroke-linecap="butt"');
export const post = (where) =>
  disc(where, 6.5, "#a67c49", edge("#24180c")) + disc(where, 3, "none", edge("#6b4d2e", 1));
export const spoil = (where, radius) => blot(where, radius * 1.15, "#6b4d2e") + disc(where, radius, "url(#heap)");
export const scorch = (where, radius) => disc(where, radius, "url(#soot)");

export const WOODS = ["#a67c49", "#96703f", "#b48a55", "#8c673c"];
export const STONE_EDGE = edge("#26292b", 2);
export const CHARRED = ["#6b5238", "#5a4631", "#7a5e3e"];

export function plank(length, width, fills = WOODS) {
  const grain = `M${-length * 0.42} ${-width * 0.18}h${length * between(0.3, 0.7)}M${length * 0.42} ${width * 0.2}h${-length * between(0.3, 0.6)}`;
  return (
    box(length, width, oneOf(fills), `rx="1.5" ${edge("#2e1f10", 1.2)}`) + line(grain, "#3d2912", 1, 'opacity=".45"')
  );
}

/** A plank whose far end has snapped off, showing pale wood. */
export function splinter(length, width, fills = CHARRED) {
  const jag = `l13 ${width * 0.1}l-15 ${width * 0.3}l8 ${width * 0.2}l-11 ${width * 0.2}l6 ${width * 0.2}`;
  return (
    path(`M${-length / 2} ${-width / 2}h${length - 8}${jag}H${-length / 2}Z`, oneOf(fills), edge("#1b130b", 1.2)) +
    line(`M${length / 2 - 9} ${-width / 2}${jag}`, "#b08e5a", 1.2) +
    line(`M${-length * 0.4} 1h${length * 0.6}`, "#1b130b", 1, 'opacity=".6"')
  );
}

const AREA =
  'filterUnits="userSpaceOnUse" x="-200" y="-128" width="400" height="256" color-interpolation-filters="sRGB"';
const fade = (id, stops) =>
  `<radialGradient id="${id}">${stops.map(([offset, colour, opacity = 1]) => `<stop offset="${offset}" stop-color="${colour}" stop-opacity="${opacity}"/>`).join("")}</radialGradient>`;

/** Roughens the outline by `ragged` pixels and lights the surface as clods. */
const soil = (id, ragged) =>
  `<filter id="${id}" ${AREA}><feTurbulence type="fractalNoise" baseFrequency=".07" numOctaves="4" seed="4" result="n"/>` +
  `<feDisplacementMap in="SourceGraphic" in2="n" scale="${ragged}" xChannelSelector="R" yChannelSelector="G" result="s"/>` +
  `<feDiffuseLighting in="n" surfaceScale="2.4" diffuseConstant="1.12"><feDistantLight azimuth="235" elevation="58"/></feDiffuseLighting>` +
  `<feBlend in2="s" mode="multiply"/><feComposite in2="s" operator="in"/></filter>`;

const DEFINITIONS = {
  soil: soil("soil", 13),
  cut: soil("cut", 6),
  blasted: soil("blasted", 24),
  blur: `<filter id="blur" ${AREA}><feGaussianBlur stdDeviation="4"/></filter>`,
  // Straight down, as pieces are turned every way.
  lift: `<filter id="lift" ${AREA}><feDropShadow dx="0" dy="0" stdDeviation="2.2" flood-opacity=".85"/></filter>`,
  heap: fade("heap", [
    [0, "#c9a46d"],
    [0.55, "#9e784a"],
    [1, "#6b4d2e"],
  ]),
  soot: fade("soot", [
    [0, "#0e0b09", 0.85],
    [0.5, "#16110d", 0.6],
    [1, "#16110d", 0],
  ]),
  berm: fade("berm", [
    [0, "#54402b"],
    [0.42, "#3f2f1f"],
    [0.64, "#1d140c"],
    [0.7, "#6b4d2e"],
    [0.84, "#b48f5c"],
    [1, "#755635"],
  ]),
  glow: fade("glow", [
    [0, "#fff"],
    [0.3, "#c8ffb0"],
    [0.7, "#4fd653"],
    [1, "#12692f"],
  ]),
  deck: fade("deck", [
    [0, "#4d5762"],
    [0.75, "#363e48"],
    [1, "#1d2228"],
  ]),
  plump: fade("plump", [
    [0, "#fff", 0.25],
    [0.55, "#fff", 0],
    [0.6, "#2b1f0c", 0],
    [1, "#2b1f0c", 0.4],
  ]),
  stone: `<g id="stone">${path("M-5-2-1-5 4-3 5 2 1 5-4 3Z", "inherit", edge("#33261a", 1))}${path("M-3-1-1-3 2-2 0 1Z", "#fff", 'opacity=".3"')}</g>`,
  bag: `<g id="bag"><path id="sack" d="M-18-10Q0-14 18-10Q22 0 18 10Q0 14-18 10Q-22 0-18-10Z" ${edge("#40331b", 1.2)}/><use href="#sack" fill="url(#plump)"/>${line("M14-7q2 7 0 14M-18-3l6 1M-18 4l5-1", "#5e4e2b", 1, 'opacity=".6"')}</g>`,
  burst: `<g id="burst">${path("M0-8Q16-15 24-6Q31 3 21 10Q10 15 0 8Z", "#cdb47c", 'opacity=".85"')}${path("M-18-10Q-6-13 5-11L0-6 8-2 1 2 6 7 1 11Q-9 13-18 10Q-22 0-18-10Z", "#85764f", edge("#261e10"))}</g>`,
  stake: `<g id="stake">${disc([0, 0], 8.5, "#000", 'opacity=".3"')}${disc([0, 0], 6, "#e2c08a", edge("#3a2712"))}${disc([0, 0], 2.6, "#b58a50")}</g>`,
  shovel: `<g id="shovel">${line("M-30 0H14M-30 0l-9-6v12Z", "#20160c", 6.5)}${line("M-30 0H14M-30 0l-9-6v12Z", "#dcb473", 3.6)}${path("M12-10H28Q38-7 42 0Q38 7 28 10H12Z", "#bcc6cc", edge("#1d2226"))}${path("M12 0H41Q37 7 28 9H12Z", "#87939b")}${line("M7 0H23", "#454e55", 4)}</g>`,
};

/** A whole file, drawn about its centre, with only the definitions that it uses. */
export function picture(width, height, body) {
  const uses = (text) => Object.keys(DEFINITIONS).filter((id) => new RegExp(`#${id}[")]`).test(text));
  const ids = uses(
    body +
      uses(body)
        .map((id) => DEFINITIONS[id])
        .join(""),
  );
  const drawing = body.replace(/\d+\.\d{3,}(e-\d+)?/g, (number) =>
    String(Number(Number(number).toFixed(number < 2 ? 2 : 1))),
  );
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" stroke-linejoin="round" stroke-linecap="round">` +
    `<defs>${ids.map((id) => DEFINITIONS[id]).join("")}</defs><g transform="translate(${width / 2} ${height / 2})">${drawing}</g></svg>\n`
  ).replaceAll(" />", "/>");
}

/** Each drawing as a whole file of this size, by its name. */
export const sized = (width, height, drawings) =>
  Object.entries(drawings).map(([name, draw]) => [name, () => picture(width, height, draw())]);

/** The map draws a file at the size that it states, so one that covers several spaces states a larger one. */
export const enlarged = (file, factor) =>
  file.replace(
    /width="(\d+)" height="(\d+)"/,
    (_, width, height) => `width="${width * factor}" height="${height * factor}"`,
  );

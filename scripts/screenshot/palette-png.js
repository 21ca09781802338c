// This file writes a PNG of 256 colours, which is about a quarter of the size of the browser's own screenshot.
import { crc32, deflateSync } from "node:zlib";

const PALETTE_SIZE = 256;
const CHANNEL_SHIFTS = [16, 8, 0];
const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
/** These header bytes say 8 bits a pixel, indexed colour, and the standard compression, filtering and row order. */
const INDEXED_FORMAT = Buffer.from([8, 3, 0, 0, 0]);

const getChannel = (colour, shift) => (colour >> shift) & 0xff;

/** Finds the mean of some `[colour, count]` pairs, and the channel in which their pixels are furthest from it. */
function measureGroup(colours) {
  const sumOver = (measure) => colours.reduce((total, [colour, count]) => total + measure(colour) * count, 0);
  const pixelCount = sumOver(() => 1);
  const channels = CHANNEL_SHIFTS.map((shift) => {
    const mean = sumOver((colour) => getChannel(colour, shift)) / pixelCount;
    return { shift, mean, error: sumOver((colour) => (getChannel(colour, shift) - mean) ** 2) };
  });
  const [widest] = channels.toSorted((a, b) => b.error - a.error);
  return { colours, rgb: channels.map(({ mean }) => Math.round(mean)), widest };
}

/** Splits the least uniform group of colours in two, until there is a group for each entry of the palette. */
function groupColours(pixels) {
  const counts = new Map();
  for (const colour of pixels) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  const groups = [measureGroup([...counts])];
  while (groups.length < Math.min(PALETTE_SIZE, counts.size)) {
    const { colours, widest } = groups.sort((a, b) => a.widest.error - b.widest.error).pop();
    const isLow = ([colour]) => getChannel(colour, widest.shift) <= widest.mean;
    groups.push(measureGroup(colours.filter(isLow)), measureGroup(colours.filter((pair) => !isLow(pair))));
  }
  return groups;
}

function encodeNumber(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

function encodeChunk(type, ...parts) {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([encodeNumber(body.length - type.length), body, encodeNumber(crc32(body))]);
}

/** Encodes a picture that has four bytes for each pixel, and ignores its transparency. */
export function encodePalettePng(rgba, { width, height }) {
  const pixels = Array.from({ length: width * height }, (_, index) => rgba.readUIntBE(4 * index, 3));
  const groups = groupColours(pixels);
  const indexOf = new Map(groups.flatMap(({ colours }, index) => colours.map(([colour]) => [colour, index])));
  // Each row begins with a zero, which says that it is not filtered.
  const rows = Buffer.alloc((width + 1) * height);
  for (const [index, colour] of pixels.entries()) rows[index + Math.floor(index / width) + 1] = indexOf.get(colour);
  return Buffer.concat([
    SIGNATURE,
    encodeChunk("IHDR", encodeNumber(width), encodeNumber(height), INDEXED_FORMAT),
    encodeChunk("PLTE", Buffer.from(groups.flatMap(({ rgb }) => rgb))),
    encodeChunk("IDAT", deflateSync(rows, { level: 9 })),
    encodeChunk("IEND"),
  ]);
}

// This file saves what one user sees at the practice table as a picture for the manual.
import { writeFileSync } from "node:fs";
import { encodePalettePng } from "./palette-png.js";

/** The screen is smaller than a usual one, so that its text can still be read in a page that is 900 pixels wide. */
export const VIEWPORT = { width: 1280, height: 720 };

/** This runs in the page, because Node cannot decode a PNG. The picture and its pixels travel in base 64. */
async function decodePng(png) {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
}

export async function takePicture(client, name) {
  // The pointer is moved away, so that nothing is drawn as hovered.
  await client.page.mouse.move(0, 0);
  await client.table.settle();
  const png = await client.page.screenshot({ style: "#notifications { display: none }" });
  const rgba = Buffer.from(await client.evaluate(decodePng, png.toString("base64")), "base64");
  writeFileSync(`docs/pictures/${name}.png`, encodePalettePng(rgba, VIEWPORT));
}

// Starts the shell in a real browser.
import { h } from "./dom.js";
import { notify, startShell } from "./shell.js";
import { systemById } from "./systems.js";

const query = new URLSearchParams(location.search);

async function readText(path) {
  const response = await fetch(`/${path}`);
  if (!response.ok) throw new Error(`There is no file ${path}.`);
  return response.text();
}

/** Of a texture there is only its size. Null if the picture cannot be loaded. */
function loadTexture(src) {
  const image = Object.assign(new Image(), { src });
  return image.decode().then(
    () => ({ width: image.width, height: image.height }),
    () => null,
  );
}

function socketTransport() {
  let socket;
  return {
    open(listener) {
      socket = new WebSocket(`ws://${location.host}/socket/${query.get("user")}`);
      socket.onmessage = ({ data }) => listener(JSON.parse(data));
      socket.onclose = () => notify("error", "The table has stopped or changed. Reload this page.", true);
    },
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
  };
}

async function loadModule(base, { styles = [], esmodules = [] }) {
  // A module's styles are in a layer above the table's own.
  const style = h("style", {}, styles.map((path) => `@import "/${base}/${path}" layer(modules);`).join(""));
  await new Promise((onload) => document.head.append(Object.assign(style, { onload, onerror: onload })));
  for (const path of esmodules) await import(/* @vite-ignore */ `/${base}/${path}`);
}

const { manifest, system, moduleOff } = JSON.parse(await readText("world"));
await startShell({
  query,
  manifest,
  moduleOff,
  system: systemById(system.id),
  storage: localStorage,
  transport: socketTransport(),
  Handlebars,
  readText,
  loadModule,
  loadTexture,
});

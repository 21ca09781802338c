// Bundled, and run inside each headless tab.
import { startShell } from "../shell/shell.js";

const systems = import.meta.glob("../systems/*.js", { eager: true, import: "default" });

export function start({ systemId, transport, ...options }) {
  // A message is parsed in the tab, so that its objects and arrays are the tab's own kind.
  const open = (listener) => transport.open((message) => listener(JSON.parse(JSON.stringify(message))));
  return startShell({ ...options, system: systems[`../systems/${systemId}.js`], transport: { ...transport, open } });
}

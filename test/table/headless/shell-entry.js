// Bundled, and run inside each headless tab.
import { startShell } from "../shell/shell.js";
import { systemById } from "../shell/systems.js";

export function start({ systemId, transport, ...options }) {
  // Each tab gets its own copy of a message, as it would from a socket.
  const open = (listener) => transport.open((message) => listener(JSON.parse(JSON.stringify(message))));
  return startShell({ ...options, system: systemById(systemId), transport: { ...transport, open } });
}

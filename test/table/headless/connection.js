import { directTransport } from "../store/store.js";

/**
 * A tab's line to the store, in virtual time. It keeps its order, as a WebSocket does. Only socket messages can be
 * held back, repeated or lost: `network(message)` gives the extra delay of each copy that arrives.
 */
export function connect(store, userId, { clock, latency = () => 1, network = () => [0] }) {
  const freeAt = { up: 0, down: 0 };
  let closed = false;
  const transport = directTransport(store, userId, (deliver, message, way) => {
    freeAt[way] = Math.max(freeAt[way], clock.now + latency(message));
    for (const delay of message.kind === "socket" ? network(message) : [0]) {
      clock.at(freeAt[way] + delay, () => closed || deliver());
    }
  });
  return {
    ...transport,
    close() {
      closed = true;
      transport.close();
    },
  };
}

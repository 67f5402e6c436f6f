// The usual worker, with a line to the other side and with nothing that could outlast it.
const [spec, { address }] = JSON.parse(self.name);
const KEPT = /^(self|location|crypto|performance|atob|btoa|queueMicrotask|(set|clear)Timeout)$/;
const [TURN, LENGTH, HEADER] = [0, 1, 8];

// Before the usual listener, and so before any of the deck's code.
addEventListener("message", ({ data: { line, side, seconds = Infinity } }) => {
  // Storage and all the rest of a worker's reach. Its server's policy bars the network.
  const scope = WorkerGlobalScope.prototype;
  for (const name of Object.getOwnPropertyNames(scope))
    if (!KEPT.test(name)) Reflect.deleteProperty(scope, name);
  for (const name of ["Worker", "BroadcastChannel"]) Reflect.deleteProperty(self, name);
  for (const name of ["webkitRequestFileSystem", "webkitRequestFileSystemSync"])
    Reflect.deleteProperty(self, name);

  const [header, bytes] = [new Int32Array(line, 0, 2), new Uint8Array(line, HEADER)];
  const deadline = performance.now() + 1000 * seconds;
  /** Says something, and gives the answer, or nothing if that is late. @param {string} text */
  const exchange = (text) => {
    if (text !== "null") {
      const said = new TextEncoder().encode(text.length > bytes.length ? "" : text);
      bytes.set(said);
      header[LENGTH] = said.length;
      Atomics.store(header, TURN, 1 - side);
      Atomics.notify(header, TURN);
    }
    for (let turn = -1; performance.now() < deadline; ) {
      turn = Atomics.load(header, TURN);
      if (turn === side) return new TextDecoder().decode(bytes.slice(0, header[LENGTH]));
      Atomics.wait(header, TURN, turn, deadline - performance.now());
    }
    return "";
  };
  Object.assign(self, { exchange });
});
import(new URL(spec.worker, address).href);

export {};

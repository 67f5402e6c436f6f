// Holds the connection and opens its messages, away from the page, which a flood must not hold up.
// Each side only ever says its whole state, and says it again, so a lost message loses nothing.
import mqtt from "mqtt";
import { Lecturer, MOST_BYTES, Student } from "./wire.js";

const REPEAT_MS = { lecturer: 5000, student: 20_000 };
const BATCH_MS = 100;
const MOST_IN_A_BATCH = 400;

/** @type {{relay: string, seed: string, invitation?: string}} */
const { relay, seed, invitation } = JSON.parse(self.name);
const own = invitation ? new Student(seed, invitation) : new Lecturer(seed);
/** @param {import("./line.js").News} news */
const tell = (news) => postMessage(news);
const client = mqtt.connect(relay, {
  clientId: `pizarra${crypto.getRandomValues(new BigUint64Array(1))[0].toString(16)}`,
  keepalive: 10,
  connectTimeout: 8000,
  reconnectPeriod: 700 + 800 * Math.random(), // or a whole hall would knock at once
  reconnectOnConnackError: true,
  resubscribe: false,
  timerVariant: "native",
});

/** @type {object | undefined} */
let latest;
let isOwed = false;
/** By device, the newest of each. @type {Map<string, object>} */
const reports = new Map();

function say() {
  const sealed = latest && client.connected ? own.seal(latest) : undefined;
  isOwed = !sealed;
  // The broker keeps it for whoever is not listening yet.
  if (sealed) client.publish(own.writes, /** @type {Buffer} */ (sealed), { retain: true });
}

client.on("connect", () => {
  client.subscribe(own.reads);
  tell({ isConnected: true });
  say();
});
client.on("close", () => tell({ isConnected: false }));
client.on("error", () => {}); // it tries again
client.on("message", (_, payload) => {
  if (payload.length > MOST_BYTES) return;
  let message;
  try {
    message = own.open(new Uint8Array(payload));
  } catch {
    return; // a stranger's, or damaged
  }
  if (message && own instanceof Lecturer) reports.set(message.device, message);
  else if (message) tell({ state: message });
  if (message && isOwed) say();
});

addEventListener("message", ({ data: { message, isLast } }) => {
  latest = message;
  say();
  if (!isLast) return;
  if (own instanceof Lecturer)
    for (const topic of own.kept) client.publish(topic, "", { retain: true });
  client.end(false, () => close());
});
setInterval(say, own instanceof Lecturer ? REPEAT_MS.lecturer : REPEAT_MS.student);
if (own instanceof Lecturer) {
  tell({ invitation: own.invitation });
  setInterval(() => {
    const batch = [...reports].slice(0, MOST_IN_A_BATCH);
    for (const [device] of batch) reports.delete(device);
    if (batch.length) tell({ reports: batch.map(([, report]) => report) });
  }, BATCH_MS);
}

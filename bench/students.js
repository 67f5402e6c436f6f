// Usage: node students.js RELAY INVITATION. Students with no page, whom a test or the benchmark
// drives by lines of JSON: each is the source of a function of `hall`, and gets a line in reply.
import { randomBytes } from "node:crypto";
import { createInterface } from "node:readline";
import mqtt from "mqtt";
import { Lecturer, Student } from "../static/js/features/audience/wire.js";

const [relay, invitation] = process.argv.slice(2);
const seed = () => randomBytes(32).toString("hex");
const connect = () => mqtt.connectAsync(relay, { clientId: `student${seed().slice(0, 12)}` });
const students = [];
// Each phone checks a signature on its own processor, so here one does it for all.
const reader = new Student(seed(), invitation);
const opened = new Map();

function open(payload) {
  const key = payload.toString("base64");
  try {
    if (!opened.has(key)) opened.set(key, reader.open(new Uint8Array(payload)));
  } catch {}
  return opened.get(key);
}

async function join() {
  const [own, client] = [new Student(seed(), invitation), await connect()];
  const publish = (bytes) => client.publishAsync(own.writes, Buffer.from(bytes), { retain: true });
  const student = { own, client, publish, reached: {}, say: (report) => publish(own.seal(report)) };
  const first = new Promise((resolve) => {
    client.on("message", (_, payload) => {
      student.heard = payload;
      student.reached[open(payload)?.slide] ??= Date.now();
      resolve(payload);
    });
  });
  await client.subscribeAsync(own.reads);
  student.state = own.open(new Uint8Array(await first));
  await student.say({ lecture: student.state.lecture });
  students.push(student);
}

const hall = { students, join, connect, seed, randomBytes, Lecturer, Student, invitation };
for await (const line of createInterface({ input: process.stdin })) {
  const answer = await new Function(`return ${JSON.parse(line)}`)()(hall);
  console.log(JSON.stringify(answer ?? null));
}
process.exit();

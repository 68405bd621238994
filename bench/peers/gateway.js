// What the peers share: verifying webhooks, storing all that are waiting in one call, and posting to the target.
// They look for no duplicates, which spares them work that Hermes does.
import { createHmac, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { Pool } from "undici";

const { PORT, DATABASE, TARGET, SECRET, CONCURRENCY, SUSPENDED } = process.env;
// A queue's statistics are always stale, and on them the planner reads the whole table for each claim.
const settings = ["enable_seqscan", "enable_bitmapscan", "enable_hashjoin", "enable_mergejoin", "jit"].map((name) => `-c ${name}=off`);
export const connectionString = `${DATABASE}&options=${encodeURIComponent(settings.join(" "))}`;
export const concurrency = Number(CONCURRENCY);
const target = new Pool(TARGET, { connections: concurrency });

let insert;
let waiting = [];
let storing = false;

async function store() {
  while (waiting.length > 0) {
    const group = waiting;
    waiting = [];
    const status = await insert(group.map(({ payload }) => payload)).then(() => 200, () => 503);
    for (const { response } of group) answer(response, status);
  }
  storing = false;
}

function answer(response, status) {
  response.statusCode = status;
  response.end();
}

function accept(request, response, body) {
  const expected = createHmac("sha256", SECRET).update(body).digest();
  const given = Buffer.from(request.headers["x-signature"] ?? "", "hex");
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return answer(response, 401);
  // The body travels as one string, which is cheaper than an object for PostgreSQL and for the worker.
  const text = body.toString();
  waiting.push({ payload: { type: JSON.parse(text).kind, text }, response });
  if (!storing) {
    storing = true;
    setImmediate(store);
  }
}

export async function deliver(payload) {
  const { statusCode, body } = await target.request({
    method: "POST",
    path: "/0",
    headers: { "content-type": "application/json" },
    body: payload.text,
  });
  await body.dump();
  if (statusCode !== 200) throw new Error(`the target answered ${statusCode}`);
}

// Takes webhooks from now on, and resolves when deliveries may start.
export async function serve(insertPayloads) {
  insert = insertPayloads;
  createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => accept(request, response, chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
  }).listen({ port: Number(PORT), host: "127.0.0.1", backlog: 2048 });
  if (SUSPENDED === "true") await once(process.stdin, "data");
}

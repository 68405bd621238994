// A gateway on Graphile Worker, tuned as its performance guide advises: a local queue and batched completion.
import { Logger, makeWorkerUtils, run } from "graphile-worker";
import { concurrency, connectionString, deliver, serve } from "./gateway.js";

const logger = new Logger(() => (level, message) => level === "error" && console.error(message));
const queue = await makeWorkerUtils({ connectionString, logger });
await queue.migrate();
await serve((payloads) => queue.addJobs(payloads.map((payload) => ({ identifier: "deliver", payload }))));
await run({
  logger,
  noHandleSignals: true,
  taskList: { deliver },
  preset: {
    worker: {
      connectionString,
      concurrentJobs: concurrency,
      localQueue: { size: 500 },
      completeJobBatchDelay: 50,
      failJobBatchDelay: 50,
    },
  },
});

// Statistics that autovacuum took of an empty queue cut the rate to a quarter, until its next visit a minute later.
// A backlog is never empty, and would be costly to vacuum so often.
if (process.env.SUSPENDED !== "true") {
  setInterval(() => queue.withPgClient((client) => client.query("VACUUM ANALYZE graphile_worker._private_jobs")), 3000);
}

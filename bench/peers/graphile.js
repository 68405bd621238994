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

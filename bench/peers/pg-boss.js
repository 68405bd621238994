// A gateway on pg-boss: workers that NOTIFY wakes, and that fetch again at once after a full batch.
import { PgBoss } from "pg-boss";
import { concurrency, connectionString, deliver, serve } from "./gateway.js";

const batchSize = 250;
const boss = new PgBoss({ connectionString, useListenNotify: true });
boss.on("error", console.error);
await boss.start();
await boss.createQueue("deliver", { notify: true });
await serve((payloads) => boss.insert("deliver", payloads.map((data) => ({ data }))));
await boss.work(
  "deliver",
  {
    batchSize,
    localConcurrency: Math.max(3, Math.ceil(concurrency / batchSize)),
    burstWhenBatchFull: true,
    pollingIntervalSeconds: 0.5,
    notifyPollingIntervalSeconds: 0.5,
  },
  (jobs) => Promise.all(jobs.map(({ data }) => deliver(data))).then(() => undefined),
);

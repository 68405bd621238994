package io.hermes.bench.sdk;

import io.hermes.bench.Costs;
import io.hermes.bench.Figure;
import io.hermes.bench.Job;
import io.hermes.bench.Result;
import io.hermes.bench.Server;
import io.hermes.bench.Trial;
import io.hermes.bench.Usage;
import io.hermes.bench.gateway.Gateway;
import io.hermes.bench.gateway.HermesGateway;
import io.hermes.bench.gateway.Manifests;
import io.hermes.bench.sdk.Application.Command;
import io.hermes.bench.sdk.Application.Report;
import io.hermes.testkit.brokers.Kafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An application's {@code sendAsync} through Hermes and PostgreSQL to Kafka, or its listener on a full queue. */
public record SdkTrial(Job job, Server.Database database, Path folder) implements Trial {
    @Override
    public Map<Integer, Result> run() throws Exception {
        return job.listener().isEmpty() ? toKafka() : Map.of(0, toListener());
    }

    private Map<Integer, Result> toKafka() throws Exception {
        try (Kafka kafka = new Kafka()) {
            String topic = kafka.newTopic();
            String executor = "kafka: {bootstrapServers: ['" + kafka.address() + "'], topic: " + topic + "}";
            try (Gateway hermes = new HermesGateway(job, Manifests.ofSdk(job, executor), database.url(), folder);
                    var application = new ApplicationProcess(hermes, job);
                    var arrivals = new Arrivals(kafka.address(), topic)) {
                arrivals.await(fill(application, job.warmUp()));
                arrivals.skip();
                database.resetStatements();
                Map<Integer, Result> results = new LinkedHashMap<>();
                for (int rate : job.rates()) {
                    var costs = new Costs(
                            database,
                            Map.of(
                                    Figure.GATEWAY_CPU, hermes.processes(),
                                    Figure.APPLICATION_CPU, application.processes(),
                                    Figure.BROKER_CPU,
                                            ProcessHandle.of(kafka.pid()).stream()
                                                    .toList()));
                    Result result = send(application, arrivals, rate, costs);
                    results.put(rate, withMemory(result, hermes, application));
                }
                return results;
            }
        }
    }

    private Result send(ApplicationProcess application, Arrivals arrivals, int rate, Costs costs) throws Exception {
        long start = System.currentTimeMillis();
        Report stored = application.order(Command.send(rate, job.seconds()));
        arrivals.await(stored.events());
        Result result = costs.each((double) stored.events());
        Arrivals.Figures arrived = arrivals.read(stored.events());
        return result.with(Figure.DELIVERED, arrived.events() * 1e3 / (arrived.lastMillis() - start))
                .with(Figure.ACCEPTED, stored.events() / stored.seconds())
                .with(Figure.MEDIAN, (double) arrived.medianMillis())
                .with(Figure.P99, (double) arrived.p99Millis())
                .with(Figure.LOST, (double) Math.max(0, stored.events() - arrived.events()))
                .with(Figure.REPEATED, (double) arrived.repeated())
                .with(Figure.REFUSED, (double) stored.failed());
    }

    private Result toListener() throws Exception {
        String executor = "queue: {tokenSecretRefs: [{name: orders, key: secret}]}";
        try (Gateway hermes = new HermesGateway(job, Manifests.ofSdk(job, executor), database.url(), folder);
                var application = new ApplicationProcess(hermes, job)) {
            application.order(Command.listen(fill(application, job.warmUp())));
            long backlog = fill(application, job.seconds());
            database.resetStatements();
            var costs = new Costs(
                    database,
                    Map.of(Figure.GATEWAY_CPU, hermes.processes(), Figure.APPLICATION_CPU, application.processes()));
            Report taken = application.order(Command.listen(backlog));
            Result result = costs.each((double) backlog).with(Figure.DELIVERED, backlog / taken.seconds());
            return withMemory(result, hermes, application);
        }
    }

    private static long fill(ApplicationProcess application, int seconds) throws IOException {
        return application.order(Command.send(0, seconds)).events();
    }

    private static Result withMemory(Result result, Gateway hermes, ApplicationProcess application) {
        List<ProcessHandle> runtime = hermes.processes();
        return result.with(Figure.PEAK_MEMORY, Usage.peakMegabytes(runtime))
                .with(Figure.APPLICATION_MEMORY, Usage.peakMegabytes(application.processes()));
    }
}

package io.hermes.runtime.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import io.hermes.rules.manifest.NamespaceScope;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Answers /metrics. The JVM's own are added at the first scrape, because loading them would slow the start. */
final class Scrape {
    private static final Pattern RESOURCE = Pattern.compile("[{,](?:collector|route|executor|name)=\"([^\"]*)\"");

    private final Supplier<PrometheusMeterRegistry> metrics;

    Scrape(AdminServer.Parts parts) {
        metrics = Suppliers.memoize(() -> {
            Gauge.builder("hermes.spool", parts.spooledBytes()::getAsLong)
                    .baseUnit("bytes")
                    .description("Acknowledged events that wait in the spool for the database")
                    .register(parts.metrics());
            List.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                    .forEach(binder -> binder.bindTo(parts.metrics()));
            return parts.metrics();
        });
    }

    Answer answer(NamespaceScope scope) {
        String all = metrics.get().scrape();
        String text = scope.isAll()
                ? all
                : all.lines()
                        .filter(line -> line.startsWith("# ") || isOwn(line, scope))
                        .map(line -> line + "\n")
                        .collect(Collectors.joining());
        return answer(text);
    }

    /** For a shared runtime's scrapers without a token: which sorts of trouble there are, so that alerts fire, but not whose. */
    Answer namelessTroubles() {
        return answer(metrics.get()
                .scrape()
                .lines()
                .filter(line -> line.startsWith("hermes_trouble{"))
                .map(line -> line.replaceFirst("name=\"[^\"]*\"", "name=\"(not shown)\"") + "\n")
                .distinct()
                .collect(Collectors.joining()));
    }

    private static Answer answer(String text) {
        return Answer.of("text/plain; version=0.0.4; charset=utf-8", text.getBytes(UTF_8));
    }

    /** A series that names no resource is about the whole runtime. */
    private static boolean isOwn(String sample, NamespaceScope scope) {
        List<String> named =
                RESOURCE.matcher(sample).results().map(label -> label.group(1)).toList();
        return !named.isEmpty() && named.stream().allMatch(scope::owns);
    }
}

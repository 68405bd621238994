package io.hermes.cli.admin;

import io.hermes.runtime.history.Filter;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose events. */
public final class FilterOptions {
    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "pending, succeeded, dead, cancelled, unmatched or undecodable; several with commas.")
    @Nullable
    String status;

    @Option(names = "--collector", paramLabel = "NAME", description = "Taken in by this collector.")
    @Nullable
    String collector;

    @Option(names = "--source", paramLabel = "SOURCE", description = "With this source.")
    @Nullable
    String source;

    @Option(names = "--type", paramLabel = "TYPE", description = "Of this type, or with a prefix as in 'order.*'.")
    @Nullable
    String type;

    @Option(names = "--key", paramLabel = "KEY", description = "With this key.")
    @Nullable
    String key;

    @Option(names = "--id", paramLabel = "ID", description = "With this id.")
    @Nullable
    String id;

    @Option(
            names = "--find",
            paramLabel = "TEXT",
            description = "With this id, ref or key, or with this text in the body or in a repeat.")
    @Nullable
    String find;

    @Option(
            names = "--contains",
            paramLabel = "TEXT",
            description = "With this text in the body, in any case. Redacted values are never found.")
    @Nullable
    String contains;

    @Option(
            names = "--field",
            paramLabel = "PATH",
            description = "With --value at this path, such as '$.payload.order'.")
    @Nullable
    String field;

    @Option(names = "--value", paramLabel = "VALUE", description = "What --field holds.")
    @Nullable
    String value;

    @Option(names = "--route", paramLabel = "NAME", description = "Matched by this route.")
    @Nullable
    String route;

    @Option(names = "--executor", paramLabel = "NAME", description = "Delivered by this executor, or bound for it.")
    @Nullable
    String executor;

    @Option(
            names = "--reason",
            paramLabel = "REASON",
            description = "With a delivery that last failed for this reason, such as 500 or Timeout.")
    @Nullable
    String reason;

    @Option(
            names = "--message",
            paramLabel = "TEXT",
            description = "With a delivery whose last attempt said this, apart from ids and numbers.")
    @Nullable
    String message;

    @Option(names = "--parent", paramLabel = "REF", description = "Emitted by the event with this ref.")
    @Nullable
    String parent;

    @Option(names = "--repeated", description = "Whose id and type came again with another body.")
    boolean repeated;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description =
                    "Received since: an age such as 2h, or local time as 09:14, 2027-01-31 or '2027-01-31 09:14'.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Received before.")
    @Nullable
    String until;

    /** The options that were given, as the API names them. The map may be changed. */
    public Map<String, String> fields() {
        Map<String, String> fields = new LinkedHashMap<>();
        put(fields, "status", status);
        put(fields, "collector", collector);
        put(fields, "source", source);
        put(fields, "type", type);
        put(fields, "key", key);
        put(fields, "id", id);
        put(fields, "find", find);
        put(fields, "contains", contains);
        put(fields, "field", field);
        put(fields, "value", value);
        put(fields, "route", route);
        put(fields, "executor", executor);
        put(fields, "reason", reason);
        put(fields, "message", message);
        put(fields, "parent", parent);
        put(fields, "repeated", repeated ? "true" : null);
        put(fields, "since", since);
        put(fields, "until", until);
        if (isLocal(since) || isLocal(until)) {
            fields.put(Filter.ZONE, ZoneId.systemDefault().getId());
        }
        return fields;
    }

    private static boolean isLocal(@Nullable String time) {
        return time != null && !time.endsWith("Z") && (time.contains(":") || time.contains("-"));
    }

    private static void put(Map<String, String> fields, String name, @Nullable String value) {
        if (value != null) {
            fields.put(name, value);
        }
    }
}

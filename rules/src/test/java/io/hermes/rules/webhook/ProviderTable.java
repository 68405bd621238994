package io.hermes.rules.webhook;

import static java.util.stream.Collectors.joining;

import io.hermes.crds.collector.Verify;
import io.hermes.crds.collector.sender.Place;
import io.hermes.crds.collector.sender.Signature;
import io.hermes.rules.webhook.ProviderFile.Origin;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Writes the generated part of docs/providers.md. */
final class ProviderTable {
    private ProviderTable() {}

    static String markdown() {
        List<Verify.Type> types = Providers.named().stream()
                .sorted(Comparator.comparing(Verify.Type::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
        return """

                There are %d providers, and %d of them have a vector of the maker's.

                | `verify.type` | The secret is | Checks | Event id | Event type | Vectors |
                |---|---|---|---|---|---|
                %s
                ## Notes and sources

                | `verify.type` | Notes | Not confirmed | Sources |
                |---|---|---|---|
                %s""".formatted(
                        types.size(),
                        types.stream()
                                .filter(type -> has(Providers.file(type), Origin.Maker))
                                .count(),
                        types.stream().map(ProviderTable::scheme).collect(joining()),
                        types.stream().map(ProviderTable::notes).collect(joining()));
    }

    private static String scheme(Verify.Type type) {
        ProviderFile file = Providers.file(type);
        return row(
                "`" + type + "`",
                file.secret(),
                file.provider().signatures().stream()
                        .map(ProviderTable::check)
                        .distinct()
                        .collect(joining("; or ")),
                forms(file.provider().id()),
                forms(file.provider().type()),
                !has(file, Origin.Maker)
                        ? "our own"
                        : has(file, Origin.Self) ? "the maker's, and our own" : "the maker's");
    }

    private static String notes(Verify.Type type) {
        ProviderFile file = Providers.file(type);
        String handshake = file.provider().handshakes().isEmpty() ? "" : "Its check of the URL is answered. ";
        return row(
                "`" + type + "`",
                handshake + (file.setup() == null ? "" : file.setup()),
                String.join(" ", file.unconfirmed()),
                file.sources().stream().map(ProviderTable::link).collect(joining(", ")));
    }

    private static boolean has(ProviderFile file, Origin origin) {
        return file.vectors().stream().anyMatch(vector -> vector.origin() == origin);
    }

    private static String check(Signature signature) {
        Place place = signature.value();
        String where = place.header() != null
                ? "`" + place.header() + "`"
                : place.query() != null ? "`?" + place.query() + "=`" : "the field `" + place.field() + "`";
        return signature.algorithm() + " in " + where + (signature.time() == null ? "" : ", timed");
    }

    private static String forms(List<String> templates) {
        return templates.stream()
                .map(template -> template.replaceAll("headers\\['([^']*)']", "header $1")
                        .replaceAll("\\bpayload\\.", "")
                        .replaceAll("\\bpayload\\['([^']*)']", "$1")
                        .replaceAll("\\$\\{([^}]*)}", "<$1>"))
                .map(form -> "`" + form + "`")
                .collect(joining(" or "));
    }

    /** Named by its repository, or else by its host. */
    private static String link(String source) {
        if (!source.matches("https://\\S+")) {
            return source;
        }
        String repository = source.replaceFirst("^https://github\\.com/([^/]+/[^/]+).*", "$1");
        return "[" + (repository.equals(source) ? URI.create(source).getHost() : repository) + "](" + source + ")";
    }

    private static String row(String... cells) {
        return Stream.of(cells).map(cell -> cell.strip().replace("|", "\\|")).collect(joining(" | ", "| ", " |\n"));
    }
}

package io.hermes.runtime.collect.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.hermes.crds.collector.Format;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.BodyFormat;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Text;
import io.hermes.rules.match.EventReader;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How one file is read, given its name and its collector's {@code format} and {@code charset}. */
final class FileFormat {
    // A rotated file has a number or a date after its extension.
    private static final Pattern EXTENSION =
            Pattern.compile("(?i).*\\.(json|jsonl|ndjson|xml|csv|tsv|txt|log)(?:[.-][0-9].*)?");
    private static final Map<String, Format> CLAIMED = Map.of(
            "json",
            Format.Json,
            "jsonl",
            Format.JsonLines,
            "ndjson",
            Format.JsonLines,
            "xml",
            Format.Xml,
            "csv",
            Format.Csv,
            "tsv",
            Format.Csv);

    private final String extension;
    private final @Nullable Format claimed;
    private final @Nullable Format format;
    private final boolean auto;
    private final @Nullable String charset;

    FileFormat(String name, @Nullable Format format, @Nullable String charset) {
        Matcher known = EXTENSION.matcher(name);
        extension = known.matches() ? known.group(1).toLowerCase(Locale.ROOT) : "";
        claimed = CLAIMED.get(extension);
        auto = format == Format.Auto;
        this.format = auto ? claimed : format;
        this.charset = charset;
    }

    /** The events of a whole file: one, or one for each record. Its bytes stay as they are. */
    List<Message> whole(Message file) {
        byte[] bytes = file.body().bytes();
        List<Message> read = BodyFormat.of(format, charsetToName(bytes))
                .read(file.withBody(Body.of(bytes, contentType())), EventReader.MAX_SPLIT);
        return read.size() == 1 ? List.of(withRemedy(read.get(0))) : read;
    }

    /** A file of which nothing says that it is text may well be binary, and XML names its own charset. */
    private @Nullable String charsetToName(byte[] bytes) {
        Charset found = charsetOf(bytes);
        boolean text = format != null || (!extension.isEmpty() && claimed != Format.Xml);
        boolean needed = found.equals(UTF_8)
                ? text && auto && format == null && !Utf8.isWellFormed(bytes)
                : text || (Text.markedCharset(bytes) != null && fits(bytes, found));
        return charset != null || needed ? found.name() : null;
    }

    private static boolean fits(byte[] bytes, Charset charset) {
        return Body.of(bytes, "text/plain; charset=" + charset).problem().isEmpty();
    }

    private Message withRemedy(Message message) {
        String problem = message.problem();
        if (problem != null) {
            return problem.endsWith("in parts") ? message.withProblem(problem + ", or set mode: Lines") : message;
        }
        return message.body()
                .problem()
                .filter(found -> found.contains("not valid JSON") && holdsJsonLines(message.body()))
                .map(found -> message.withProblem(
                        found + "; for one JSON value on each line, set format: JsonLines or mode: Lines"))
                .orElse(message);
    }

    private boolean holdsJsonLines(Body body) {
        return claimed == Format.JsonLines
                || body.asText()
                        .lines()
                        .findFirst()
                        .filter(line -> isJsonObject(line.getBytes(UTF_8)))
                        .isPresent();
    }

    static boolean isJsonObject(byte[] utf8) {
        return Body.of(utf8, null).payload() instanceof Map;
    }

    /** One line of the file, as UTF-8. */
    Body line(byte[] utf8) {
        Body body = Body.of(utf8, contentType());
        return format == null ? body : BodyFormat.of(format, null).record(body);
    }

    Charset charsetOf(byte[] start) {
        return Encoding.charsetOf(start, charset);
    }

    /** Whether a quoted cell may hold line breaks. The name is enough for that, though a row then stays text. */
    boolean hasQuotedCells() {
        return format == Format.Csv || (format == null && extension.equals("csv"));
    }

    /** Whether the first row names the fields of the others. */
    boolean hasColumnNames() {
        return format == Format.Csv;
    }

    private @Nullable String contentType() {
        return claimed == Format.Json || claimed == Format.JsonLines ? Body.JSON : null;
    }
}

package io.hermes.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.hermes.rules.event.Body;
import io.hermes.rules.manifest.ManifestFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A request to a collector, in curl's manner. */
public final class RequestOptions {
    @Option(
            names = {"-d", "--data"},
            paramLabel = "BODY",
            description =
                    "The body; @FILE reads a file, and @- standard input. It is JSON unless a header says otherwise.")
    private @Nullable String data;

    @Option(
            names = {"-H", "--header"},
            paramLabel = "'NAME: VALUE'",
            description = "A header. No signature is needed.")
    private List<String> headers = new ArrayList<>();

    @Option(names = "--query", paramLabel = "a=1&b=2", description = "The query string, percent-encoded.")
    private String query = "";

    @Option(
            names = {"-X", "--method"},
            paramLabel = "METHOD",
            description = "A webhook's method, if not POST or the first that it takes.")
    private @Nullable String method;

    @Option(names = "--path", paramLabel = "PATH", description = "The whole path, for a webhook whose path ends in /*.")
    private @Nullable String path;

    public @Nullable String method() {
        return method;
    }

    public @Nullable String path() {
        return path;
    }

    public boolean isGiven() {
        return hasBody() || !headers.isEmpty() || !query.isEmpty() || method != null || path != null;
    }

    public boolean hasBody() {
        return data != null;
    }

    public boolean readsStandardInput() {
        return "@-".equals(data);
    }

    public String query() {
        return CharMatcher.is('?').trimLeadingFrom(query);
    }

    public Map<String, String> headers() {
        Map<String, String> named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (hasBody()) {
            named.put("Content-Type", Body.JSON);
        }
        for (String header : headers) {
            String[] parts = header.split(":", 2);
            if (parts.length < 2 || parts[0].isBlank()) {
                throw CommandException.wrongCall("write the header \"" + header + "\" as 'NAME: VALUE'");
            }
            named.put(parts[0].strip(), parts[1].strip());
        }
        return named;
    }

    /** Reads no more than so many bytes of a file. */
    public byte[] body(int mostBytes) {
        if (data == null || !data.startsWith("@")) {
            return typed(data == null ? "" : data);
        }
        String file = data.substring(1);
        try (InputStream in = readsStandardInput() ? System.in : Files.newInputStream(Path.of(file))) {
            return in.readNBytes(mostBytes);
        } catch (IOException e) {
            throw CommandException.wrongCall(file + ": " + ManifestFiles.describe(e));
        }
    }

    private static byte[] typed(String text) {
        if (text.matches("[^\\s{\"]+\\.json")) {
            throw CommandException.wrongCall("to read the file, write --data @" + text);
        }
        if (text.contains("\uFFFD")) {
            throw CommandException.wrongCall(
                    "this locale garbles text that is not ASCII; set LC_ALL=C.UTF-8, or use --data @FILE");
        }
        return text.getBytes(UTF_8);
    }
}

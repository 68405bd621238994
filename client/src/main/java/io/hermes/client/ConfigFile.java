package io.hermes.client;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import io.hermes.client.support.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Applies a YAML file to a builder. Values are read as they are written, so a token of digits stays itself. */
final class ConfigFile {
    private final Path file;
    private final JsonParser yaml;
    private final AgentBuilder builder;

    private ConfigFile(Path file, JsonParser yaml, AgentBuilder builder) {
        this.file = file;
        this.yaml = yaml;
        this.builder = builder;
    }

    static void apply(Path file, AgentBuilder builder) {
        try (JsonParser yaml = new YAMLFactory().createParser(file.toFile())) {
            new ConfigFile(file, yaml.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION), builder).read();
        } catch (JsonProcessingException e) {
            // The parser's own message goes on to quote the line, which may hold a token.
            String cause = e.getOriginalMessage().lines().findFirst().orElse("");
            throw new IllegalArgumentException(file + ":" + e.getLocation().getLineNr() + ": not valid YAML: " + cause);
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read " + e.getMessage(), e);
        }
    }

    private void read() throws IOException {
        if (yaml.nextToken() != JsonToken.START_OBJECT) {
            throw new IllegalArgumentException(file + ": expected fields such as endpoints and tokenFile");
        }
        for (String field = yaml.nextFieldName(); field != null; field = yaml.nextFieldName()) {
            int line = yaml.currentTokenLocation().getLineNr();
            yaml.nextToken();
            try {
                set(field);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(file + ":" + line + ": " + field + ": " + e.getMessage(), e);
            }
        }
    }

    private void set(String field) throws IOException {
        switch (field) {
            case "endpoints" -> builder.endpoints(texts().toArray(String[]::new));
            case "path" -> builder.path(text());
            case "token" -> builder.token(text());
            case "tokenFile" -> builder.tokenFile(file.resolveSibling(text()));
            case "queueTokens" -> queueTokens();
            case "source" -> builder.source(text());
            case "timeout" -> builder.timeout(Units.duration(text()));
            case "retryFor" -> builder.retryFor(Units.duration(text()));
            case "closeTimeout" -> builder.closeTimeout(Units.duration(text()));
            case "batchSize" -> builder.batchSize(Integer.parseInt(text()));
            case "batchWait" -> builder.batchWait(Units.duration(text()));
            case "memoryLimit" -> builder.memoryLimit(Units.bytes(text()));
            case "bufferFolder" -> builder.bufferFolder(file.resolveSibling(text()));
            case "bufferLimit" -> builder.bufferLimit(Units.bytes(text()));
            case "bufferMaxAge" -> builder.bufferMaxAge(Units.duration(text()));
            case "inboxMaxAge" -> builder.inboxMaxAge(Units.duration(text()));
            default ->
                throw new IllegalArgumentException("no such field; there are endpoints, path, token, tokenFile, "
                        + "queueTokens, source, timeout, retryFor, closeTimeout, batchSize, batchWait, memoryLimit, "
                        + "bufferFolder, bufferLimit, bufferMaxAge and inboxMaxAge");
        }
    }

    private void queueTokens() throws IOException {
        if (!yaml.isExpectedStartObjectToken()) {
            throw new IllegalArgumentException("expected a token for each queue name");
        }
        for (String queue = yaml.nextFieldName(); queue != null; queue = yaml.nextFieldName()) {
            yaml.nextToken();
            builder.queueToken(queue, text());
        }
    }

    private List<String> texts() throws IOException {
        if (!yaml.isExpectedStartArrayToken()) {
            return List.of(text());
        }
        List<String> texts = new ArrayList<>();
        while (yaml.nextToken() != JsonToken.END_ARRAY) {
            texts.add(text());
        }
        return texts;
    }

    private String text() throws IOException {
        if (!yaml.currentToken().isScalarValue()
                || yaml.hasToken(JsonToken.VALUE_NULL)
                || yaml.getText().isEmpty()) {
            throw new IllegalArgumentException("expected a single value");
        }
        return yaml.getText();
    }
}

package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Strings;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.RequestOptions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Sends a test event. The runtime signs it, so the person needs no webhook secret. */
@Command(
        name = "send",
        description = "Sends an event to a webhook collector, signed as it expects. It is delivered like any other.")
public final class SendCommand extends RuntimeCommand {
    private static final int MAX_BODY = 5 << 20;

    record Sending(
            String collector,
            @Nullable String method,
            @Nullable String path,
            Map<String, String> headers,
            @Nullable String query,
            byte[] body) {}

    @Parameters(index = "0", paramLabel = "COLLECTOR", description = "The collector's name.")
    String collector;

    @Mixin
    RequestOptions request;

    @Override
    int run(AdminClient hermes) {
        JsonNode sent = hermes.post(
                "/send",
                new Sending(
                        collector,
                        request.method(),
                        request.path(),
                        request.headers(),
                        Strings.emptyToNull(request.query()),
                        body()));
        int status = sent.path("status").asInt();
        JsonNode receipt = parse(text(sent, "body"));
        if (output.isJson()) {
            output.json(Map.of("httpStatus", status, "answer", receipt.isObject() ? receipt : sent.path("body")));
        } else if (status >= 300 || !(receipt.has("id") || receipt.has("events"))) {
            output.line("HTTP " + status + ": " + receipt.path("detail").asText(text(sent, "body")));
        } else {
            (receipt.has("events") ? receipt.get("events") : List.of(receipt))
                    .forEach(each -> output.line(Cells.joined(" ", each, "status", "id")));
        }
        return status < 300 ? 0 : 1;
    }

    private byte[] body() {
        if (!request.hasBody() && request.method() == null) {
            throw CommandException.wrongCall(
                    "give the body, as --data '{...}' or --data @FILE, or send none with --method GET");
        }
        byte[] body = request.body(MAX_BODY + 1);
        if (body.length > MAX_BODY) {
            throw CommandException.wrongCall(
                    "the body is larger than " + (MAX_BODY >> 20) + " MiB; post it to the hooks port yourself");
        }
        return body;
    }

    /** Some providers are answered in a form of their own. */
    private static JsonNode parse(String answer) {
        try {
            return new ObjectMapper().readTree(answer);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }
}

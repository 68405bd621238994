package io.hermes.crds.collector.sender;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.Durations;
import io.hermes.crds.OrEmpty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a sender does: how it signs, how it names its events, and which answers it needs. */
public record Sender(
        @JsonPropertyDescription("The ways in which it signs. A request must pass one.")
        @Required
        @Size(min = 1, max = 8)
        List<Signature> signatures,

        @JsonPropertyDescription("Templates for the event's id. The first whose expressions all give a value is used.")
        @OrEmpty
        @Size(max = 16)
        List<String> id,

        @JsonPropertyDescription("Templates for the event's type, chosen like id.") @OrEmpty @Size(max = 16)
        List<String> type,

        @JsonPropertyDescription("The values that a collector gives in verify.params.") @OrEmpty @Size(max = 16)
        List<Param> params,

        @JsonPropertyDescription("Requests that are answered and not stored.") @OrEmpty @Size(max = 16)
        List<SenderHandshake> handshakes,

        @JsonPropertyDescription("Answers for a stored event. The first that applies replaces the receipt.")
        @OrEmpty
        @Size(max = 16)
        List<SenderAnswer> answers,

        @JsonPropertyDescription("How the body is encrypted.") @Nullable
        Encryption encryption,

        @JsonPropertyDescription("The content type to read every body as, whatever the request says.") @Nullable
        String contentType,

        @JsonPropertyDescription("How far a signed time may be from now, unless verify.tolerance is changed.")
        @Pattern(Durations.POSITIVE_PATTERN)
        @Nullable
        String tolerance,

        @JsonPropertyDescription("Takes each element of a JSON array as an event.")
        boolean batches,

        @JsonPropertyDescription(
                "Reads CloudEvents. In binary mode their attributes are headers, which may be unsigned.")
        boolean cloudEvents,

        @JsonPropertyDescription("Says that a retry may have another body, so that this is not reported.")
        boolean repeatsDiffer) {}

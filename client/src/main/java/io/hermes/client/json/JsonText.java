package io.hermes.client.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;

/** Tells JSON that the application has written itself from other text. */
public final class JsonText {
    // Anything but UTF-8 is then not JSON, as it is not to Hermes.
    private static final JsonFactory UTF_8_ONLY =
            JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();

    private JsonText() {}

    public static boolean isObjectOrArray(byte[] text) {
        if (!startsLikeOne(text)) {
            return false;
        }
        try (JsonParser json = UTF_8_ONLY.createParser(text)) {
            JsonToken first = json.nextToken();
            return first.isStructStart() && json.skipChildren().nextToken() == null;
        } catch (IOException notJson) {
            return false;
        }
    }

    /** Spares other text the cost of an exception. */
    private static boolean startsLikeOne(byte[] text) {
        for (byte each : text) {
            if (!Character.isWhitespace(each)) {
                return each == '{' || each == '[';
            }
        }
        return false;
    }
}

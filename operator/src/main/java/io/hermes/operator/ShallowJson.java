package io.hermes.operator;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads what is nested very deeply as empty. An API server stores deeper JSON than Jackson reads, and one such resource
 * would break the watch of all others. What is left of it is still too deep to be admitted.
 */
final class ShallowJson extends JsonFactory {
    private static final long serialVersionUID = 1;
    private static final int DEPTH = 200;

    private ShallowJson() {
        setStreamReadConstraints(StreamReadConstraints.builder()
                .maxNestingDepth(Integer.MAX_VALUE)
                .maxNameLength(Integer.MAX_VALUE)
                .build());
    }

    static KubernetesSerialization serialization() {
        return new KubernetesSerialization(new ObjectMapper(new ShallowJson()), true);
    }

    @Override
    public JsonParser createParser(InputStream in) throws IOException {
        return new JsonParserDelegate(super.createParser(in)) {
            @Override
            public JsonToken nextToken() throws IOException {
                boolean opened = hasToken(JsonToken.START_OBJECT) || hasToken(JsonToken.START_ARRAY);
                return opened && getParsingContext().getNestingDepth() > DEPTH
                        ? delegate.skipChildren().currentToken()
                        : delegate.nextToken();
            }
        };
    }
}

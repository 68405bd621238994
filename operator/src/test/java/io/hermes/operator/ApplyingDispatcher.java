package io.hermes.operator;

import io.fabric8.kubernetes.client.server.mock.KubernetesMixedDispatcher;
import io.fabric8.mockwebserver.ServerRequest;
import io.fabric8.mockwebserver.ServerResponse;
import io.fabric8.mockwebserver.dsl.HttpMethod;
import io.fabric8.mockwebserver.http.Buffer;
import io.fabric8.mockwebserver.http.Headers;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.RecordedRequest;
import java.util.Map;
import java.util.Queue;

/** The mock server knows no server-side apply, so here it is a create or a replace. The cluster tests have the real one. */
class ApplyingDispatcher extends KubernetesMixedDispatcher {
    ApplyingDispatcher(Map<ServerRequest, Queue<ServerResponse>> canned) {
        super(canned);
    }

    @Override
    public MockResponse dispatch(RecordedRequest request) {
        if (!String.valueOf(request.getHeader("Content-Type")).contains("apply-patch")) {
            return super.dispatch(request);
        }
        String path = request.getPath().replaceFirst("\\?.*", "");
        String body = request.getUtf8Body();
        MockResponse replaced = send(HttpMethod.PUT, path, body);
        return replaced.code() == 404 ? send(HttpMethod.POST, path.replaceFirst("/[^/]+$", ""), body) : replaced;
    }

    private MockResponse send(HttpMethod method, String path, String body) {
        return super.dispatch(
                new RecordedRequest("HTTP/1.1", method, path, Headers.builder().build(), new Buffer().writeUtf8(body)));
    }
}

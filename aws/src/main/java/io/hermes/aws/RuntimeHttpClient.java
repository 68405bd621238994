package io.hermes.aws;

import io.hermes.rules.event.Body;
import io.hermes.runtime.execute.http.BlockingSender;
import io.hermes.runtime.execute.http.HttpAnswer;
import io.hermes.runtime.execute.http.HttpRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/** Gives the AWS SDK the runtime's HTTP client, and with it the proxy, the CA bundle and the address guards. */
public record RuntimeHttpClient(BlockingSender sender, Duration timeout) implements SdkHttpClient {
    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                try {
                    return response(sender.send(request(request)));
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException("the request was given up");
                }
            }

            @Override
            public void abort() {
                // The SDK asks for this only after timeouts of its own, and none are set.
            }
        };
    }

    private HttpRequest request(HttpExecuteRequest request) throws IOException {
        SdkHttpRequest head = request.httpRequest();
        Map<String, String> headers = new HashMap<>();
        head.forEachHeader((name, values) -> headers.put(name, String.join(",", values)));
        Body body = null;
        if (request.contentStreamProvider().isPresent()) {
            try (InputStream content = request.contentStreamProvider().get().newStream()) {
                body = Body.of(content.readAllBytes(), null);
            }
        }
        return new HttpRequest(head.method().name(), head.getUri(), List.of(headers), body, timeout);
    }

    private static HttpExecuteResponse response(HttpAnswer answer) {
        SdkHttpResponse.Builder head = SdkHttpResponse.builder().statusCode(answer.status());
        answer.headers().forEach(head::putHeader);
        return HttpExecuteResponse.builder()
                .response(head.build())
                .responseBody(AbortableInputStream.create(new ByteArrayInputStream(answer.body())))
                .build();
    }

    @Override
    public void close() {
        // The connections are not its own, and close when they are idle.
    }
}

package io.hermes.testkit.brokers.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hermes.testkit.SelfSigned;
import io.hermes.testkit.brokers.Inbox;
import io.hermes.testkit.brokers.Published;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;

/** The JDK's HTTPS server. Arguments: a folder with tls.crt and tls.key, a port and a bearer token. */
public final class WebServer implements Orders {
    private final Inbox inbox;
    private volatile String password;

    private WebServer(Path folder, int port, String password) throws Exception {
        this.password = password;
        inbox = new Inbox(folder);
        System.setProperty("sun.net.httpserver.nodelay", "true");
        var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 128);
        server.setHttpsConfigurator(new HttpsConfigurator(new SelfSigned(folder).context()));
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(take(exchange), -1);
            }
        });
        server.start();
    }

    public static void main(String[] arguments) {
        Orders.obey(() -> new WebServer(Path.of(arguments[0]), Integer.parseInt(arguments[1]), arguments[2]));
    }

    private int take(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        String topic = exchange.getRequestURI().getPath().replaceFirst(".*/", "");
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, String.join(", ", values)));
        if (!("Bearer " + password).equals(headers.get("Authorization"))) {
            return 401;
        } else if (body.length > Inbox.LARGEST) {
            return 413;
        } else if (topic.contains(" ")) {
            return 400;
        } else if (!inbox.has(topic)) {
            return 404;
        }
        inbox.add(topic, new Published(body, null, headers));
        return 204;
    }

    @Override
    public void createTopic(String name) throws IOException {
        inbox.create(name);
    }

    @Override
    public void changePassword(String password) {
        this.password = password;
    }
}

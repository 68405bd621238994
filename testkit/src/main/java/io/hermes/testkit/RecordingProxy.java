package io.hermes.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy on loopback. Whatever host it is asked for, it connects to that port on loopback. */
public final class RecordingProxy implements AutoCloseable {
    /** The head of each connection's first request. */
    public final List<String> asked = new CopyOnWriteArrayList<>();

    public volatile int refusal;

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    public RecordingProxy() throws IOException {
        var unused = threads.submit(() -> {
            while (true) {
                Socket client = server.accept();
                var ignored = threads.submit(() -> serve(client));
            }
        });
    }

    public String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    private long serve(Socket client) throws IOException {
        try (client) {
            var head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                head.append((char) new DataInputStream(client.getInputStream()).readByte());
            }
            asked.add(head.toString());
            if (refusal != 0) {
                client.getOutputStream()
                        .write(("HTTP/1.1 " + refusal + " No\r\nContent-Length: 0\r\n\r\n").getBytes(UTF_8));
                return client.getInputStream().transferTo(OutputStream.nullOutputStream());
            }
            int port = Integer.parseInt(head.toString().replaceFirst("(?s).*?:(\\d+).*", "$1"));
            try (var target = new Socket(InetAddress.getLoopbackAddress(), port)) {
                if (head.indexOf("CONNECT") == 0) {
                    client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
                } else {
                    target.getOutputStream()
                            .write(head.toString()
                                    .replaceFirst("http://[^/]+", "")
                                    .getBytes(UTF_8));
                }
                var unused = threads.submit(() -> target.getInputStream().transferTo(client.getOutputStream()));
                return client.getInputStream().transferTo(target.getOutputStream());
            }
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }
}

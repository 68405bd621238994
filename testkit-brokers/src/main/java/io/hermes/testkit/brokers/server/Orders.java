package io.hermes.testkit.brokers.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.concurrent.Callable;

/** What a test may ask of a server, as lines on its standard input. */
interface Orders {
    void createTopic(String name) throws Exception;

    void changePassword(String password) throws Exception;

    /** Removes all that a topic holds, where a client cannot ask for that. */
    default void expire(String topic) {
        throw new UnsupportedOperationException("this server's client can remove records itself");
    }

    /** Starts a server and obeys until the input ends, so that no server outlives its test. */
    @SuppressWarnings("CatchAndPrintStackTrace")
    static void obey(Callable<Orders> start) {
        try (var input = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            Orders server = start.call();
            System.out.println("ok");
            for (String line; (line = input.readLine()) != null; System.out.println("ok")) {
                String[] order = line.split(" ", 2);
                switch (order[0]) {
                    case "topic" -> server.createTopic(order[1]);
                    case "expire" -> server.expire(order[1]);
                    default -> server.changePassword(order[1]);
                }
            }
        } catch (Exception | LinkageError e) {
            e.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }
}

package io.hermes.testkit.brokers.server;

import java.io.IOException;
import org.elasticmq.rest.sqs.SQSRestServerBuilder$;

/** ElasticMQ with the limits of SQS. Arguments: a folder and a port. It ends with its input. */
public final class ElasticMqServer {
    private ElasticMqServer() {}

    public static void main(String[] arguments) throws IOException {
        SQSRestServerBuilder$.MODULE$
                .withInterface("127.0.0.1")
                .withPort(Integer.parseInt(arguments[1]))
                .start()
                .waitUntilStarted();
        System.out.println("ok");
        var unused = System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }
}

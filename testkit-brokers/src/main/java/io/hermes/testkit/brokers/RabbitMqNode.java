package io.hermes.testkit.brokers;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hermes.testkit.Ports;
import io.hermes.testkit.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Debian's RabbitMQ, with its own folder, ports and port mapper, and without plugins. It takes orders at its Erlang shell. */
final class RabbitMqNode implements AutoCloseable {
    static final int MAX_MESSAGE_BYTES = 4 << 20;

    // The script on PATH insists on being root or rabbitmq, and on the system's folders.
    private static final Path PROGRAM = Path.of("/usr/lib/rabbitmq/bin/rabbitmq-server");

    final int port = Ports.free();
    final int securePort = Ports.free();
    final Certificate certificate;

    private final ServerProcess portMapper;
    private final ServerProcess server;
    private final List<String> command;

    /** Skips the test when the program is missing. */
    RabbitMqNode() {
        assumeTrue(Files.isExecutable(PROGRAM), "needs " + PROGRAM);
        String epmd = Programs.require("epmd").toString();
        server = new ServerProcess("rabbitmq");
        portMapper = new ServerProcess("epmd");
        int mapperPort = Ports.free();
        // A node that finds no port mapper starts one, which outlives it.
        portMapper.start(
                List.of("sh", "-c", "echo ok; exec \"$0\" -address 127.0.0.1 -port " + mapperPort, epmd), "ok");
        certificate = Certificate.generate(server.folder());
        Path folder = server.folder();
        command = List.of(
                "env",
                "HOME=" + folder,
                "ERL_EPMD_PORT=" + mapperPort,
                "ERL_EPMD_ADDRESS=127.0.0.1",
                "RABBITMQ_NODENAME=rabbit@localhost",
                "RABBITMQ_DIST_PORT=" + Ports.free(),
                "RABBITMQ_CONF_ENV_FILE=" + folder.resolve("none"),
                "RABBITMQ_CONFIG_FILE=" + server.write("rabbitmq.config", settings()),
                "RABBITMQ_ADVANCED_CONFIG_FILE=" + folder.resolve("none.config"),
                "RABBITMQ_ENABLED_PLUGINS_FILE=" + server.write("plugins", "[]."),
                "RABBITMQ_MNESIA_BASE=" + folder.resolve("data"),
                "RABBITMQ_LOG_BASE=" + folder.resolve("log"),
                // With a shell, the script becomes the node, which ends when this JVM's end of the pipe does.
                "RABBITMQ_ALLOW_INPUT=1",
                "RABBITMQ_SERVER_ERL_ARGS=+P 32768 +Q 4096 +S 2:2 +SDio 4 +sbwt none +sbwtdcpu none +sbwtdio none"
                        + " -kernel inet_dist_use_interface {127,0,0,1}",
                PROGRAM.toString(),
                "-eval",
                secureListener() + ", io:format(\"~nok~n\")");
    }

    /** Erlang trusts a client's self-signed certificate only if a function says so, and no settings file can hold one. */
    private String secureListener() {
        return """
                File = "%s",
                {ok, Pem} = file:read_file(File),
                [Own] = [public_key:pkix_decode_cert(Der, otp) || {'Certificate', Der, _} <- public_key:pem_decode(Pem)],
                Verify = fun (Peer, _, _) when Peer =:= Own -> {valid, none}; (_, _, _) -> {fail, unknown_ca} end,
                {ok, _} = application:ensure_all_started(ssl),
                ok = rabbit_networking:start_ssl_listener({"127.0.0.1", %d}, [{certfile, File}, {cacertfile, File},
                    {verify, verify_peer}, {fail_if_no_peer_cert, true}, {verify_fun, {Verify, none}}], 1)""".formatted(server.write("server.pem", certificate.keyPem() + certificate.pem()), securePort);
    }

    private String settings() {
        return """
                [{rabbit, [
                  {tcp_listeners, [{"127.0.0.1", %d}]},
                  {default_user, <<"%s">>},
                  {default_pass, <<"%s">>},
                  {max_message_size, %d},
                  {vm_memory_calculation_strategy, erlang}
                ]}].
                """.formatted(port, Credentials.USER, Credentials.PASSWORD, MAX_MESSAGE_BYTES);
    }

    void start() {
        server.start(command, "ok");
    }

    /** Evaluates Erlang on the node, which takes a fraction of the time of {@code rabbitmqctl}. */
    void evaluate(String expression) {
        server.order(expression + ",", "io:format(\"~nok~n\"), done.");
    }

    long pid() {
        return server.pid();
    }

    void kill() {
        server.kill();
    }

    @Override
    public void close() {
        server.close();
        portMapper.close();
    }
}

package io.hermes.e2e.sdk;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Ports;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** The example in examples/spring-boot, built outside the reactor from installed jars, as a process. */
final class SpringService implements AutoCloseable {
    private static final String VERSION = "0.2.0";
    private static final Map<String, String> MODULES = Map.of(
            "hermes-spool",
            "spool",
            "hermes-client",
            "client",
            "hermes-client-test",
            "client-test",
            "hermes-spring-boot-starter",
            "spring-boot-starter");

    private final int port = Ports.free();
    private final Path project;
    private Process process;

    private SpringService(Path project) {
        this.project = project;
    }

    /** The build runs the example's own tests, with no server. */
    static SpringService build(String boot, Path folder) throws IOException, InterruptedException {
        Path project = folder.resolve("boot-" + boot);
        Path example = Project.root().resolve("examples/spring-boot");
        FileSystemUtils.copyRecursively(example.resolve("src"), project.resolve("src"));
        Files.copy(example.resolve("pom.xml"), project.resolve("pom.xml"));
        Path log = project.resolve("build.log");
        var maven = new ProcessBuilder(
                        Project.root().resolve("mvnw").toString(),
                        "--batch-mode",
                        "--file=" + project,
                        "-Dboot.version=" + boot,
                        "-Dmaven.repo.local=" + install(),
                        "-Dmaven.repo.local.tail=" + Path.of(System.getProperty("user.home"), ".m2", "repository"),
                        "-DargLine=-XX:TieredStopAtLevel=1",
                        "package")
                .directory(Project.root().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        maven.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        int status = maven.start().waitFor();
        assertThat(Files.readString(log)).contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");
        assertThat(status).isZero();
        return new SpringService(project);
    }

    /** Into a repository of its own, which leaves the user's as it is and keeps its downloads until the next clean. */
    private static Path install() throws IOException {
        Path repository = Project.root().resolve("e2e/target/repository");
        put(repository, "hermes-parent", Project.root().resolve("pom.xml"), ".pom");
        for (Map.Entry<String, String> module : MODULES.entrySet()) {
            Path source = Project.root().resolve(module.getValue());
            put(repository, module.getKey(), source.resolve("pom.xml"), ".pom");
            put(
                    repository,
                    module.getKey(),
                    source.resolve("target/" + module.getKey() + "-" + VERSION + ".jar"),
                    ".jar");
        }
        return repository;
    }

    private static void put(Path repository, String artifact, Path file, String ending) throws IOException {
        Path folder = Files.createDirectories(repository.resolve("io/hermes/" + artifact + "/" + VERSION));
        Files.copy(file, folder.resolve(artifact + "-" + VERSION + ending), REPLACE_EXISTING);
    }

    SpringService start(String hermes, String database) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-jar",
                        project.resolve("target/shop.jar").toString(),
                        "--server.address=127.0.0.1",
                        "--server.port=" + port,
                        "--spring.datasource.url=" + database,
                        "--management.endpoints.web.exposure.include=health,metrics",
                        "--hermes.endpoints=" + hermes,
                        "--hermes.timeout=3s")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        project.resolve("service.log").toFile()))
                .start();
        return this;
    }

    void awaitHealth(String status) {
        eventually()
                .atMost(Duration.ofMinutes(3))
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> {
                    assertThat(process.isAlive())
                            .as(Files.readString(project.resolve("service.log")))
                            .isTrue();
                    return get("/actuator/health").contains("\"status\":\"" + status + "\"");
                });
    }

    String get(String path) throws IOException, InterruptedException {
        return Endpoints.HTTP
                .send(request(path).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    /** Gives the status, or 0 without an answer. */
    int post(String path, String json) {
        return Endpoints.HTTP
                .sendAsync(
                        request(path)
                                .header("Content-Type", "application/json")
                                .POST(HttpRequest.BodyPublishers.ofString(json))
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .handle((answer, failure) -> failure == null ? answer.statusCode() : 0)
                .join();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofSeconds(30));
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}

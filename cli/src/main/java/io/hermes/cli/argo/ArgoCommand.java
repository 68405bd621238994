package io.hermes.cli.argo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Output;
import io.hermes.cli.terminal.Plural;
import io.hermes.rules.manifest.Document;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.rules.manifest.YamlReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hermes import argo}. */
@Command(
        name = "argo",
        description = "Prints Hermes resources for Argo Events' Sensors, and names what it cannot carry over.")
final class ArgoCommand implements Callable<Integer> {
    private static final Pattern SENSOR = Pattern.compile("kind\"?:\\s*[\"']?Sensor\\b");
    private static final Pattern SOURCE = Pattern.compile("kind\"?:\\s*[\"']?EventSource\\b");

    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "Files or folders with Sensors and EventSources; - reads standard input.")
    private List<Path> paths;

    @Option(
            names = "--sources",
            paramLabel = "PATH",
            description = "More files or folders in which to look for what the Sensors name.")
    private List<Path> sources = new ArrayList<>();

    @Mixin
    private Output output;

    private final List<Finding> findings = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();

    @Override
    public Integer call() {
        ArgoImport result = ArgoImport.of(read(paths, true), read(sources, false));
        findings.addAll(result.findings());
        if (result.sensors() == 0 && errors() == 0) {
            findings.add(Finding.error(name(paths.get(0)), 0, "found no Sensor of argoproj.io"));
        }
        if (output.isJson()) {
            output.json(new ArgoImport(result.yaml(), findings, result.sensors(), result.whole(), result.idle()));
        } else {
            output.out().print(result.yaml());
            output.out().flush();
            findings.forEach(finding -> output.note(finding.toString()));
            output.note(result.whole() + " of " + Plural.of(result.sensors(), "sensor") + " imported whole"
                    + (result.idle() == 0 ? "" : " (" + result.idle() + " with a trigger that never runs in Argo)")
                    + ", " + Plural.of(errors(), "error") + ", " + Plural.of(findings.size() - errors(), "warning"));
        }
        return errors() == 0 ? 0 : 1;
    }

    private long errors() {
        return findings.stream()
                .filter(finding -> finding.severity() == Finding.Severity.error)
                .count();
    }

    private List<Document> read(List<Path> given, boolean withSensors) {
        List<Document> documents = new ArrayList<>();
        for (Path path : given) {
            if (!path.toString().equals("-") && !Files.exists(path)) {
                throw CommandException.wrongCall("there is no file or folder " + path);
            }
            try {
                for (Path file : ManifestFiles.under(path)) {
                    if (seen.add(file.toAbsolutePath().normalize())) {
                        documents.addAll(read(file, file.equals(path), withSensors));
                    }
                }
            } catch (IOException e) {
                findings.add(Finding.error(path.toString(), 0, ManifestFiles.describe(e)));
            }
        }
        return documents;
    }

    // A folder holds all sorts of files, and a mistake in one matters only if it may hide something of Argo's.
    private List<Document> read(Path file, boolean named, boolean withSensors) throws IOException {
        byte[] bytes;
        try (InputStream in = file.toString().equals("-") ? System.in : ManifestFiles.open(file)) {
            bytes = YamlReader.bytes(in);
        }
        String text = new String(bytes, ISO_8859_1).replace("\0", "");
        boolean fails = named || (withSensors && SENSOR.matcher(text).find());
        boolean matters = fails || SOURCE.matcher(text).find();
        return YamlReader.read(name(file), new ByteArrayInputStream(bytes), mistake -> {
            Finding finding = Finding.error(
                    mistake.file(),
                    mistake.line(),
                    mistake.message().replace("hermes validate -", "hermes import argo -"));
            if (matters) {
                findings.add(fails ? finding : finding.asWarning());
            }
        });
    }

    private static String name(Path path) {
        return path.toString().equals("-") ? "<stdin>" : path.toString();
    }
}

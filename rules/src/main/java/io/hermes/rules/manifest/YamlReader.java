package io.hermes.rules.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.io.ByteStreams;
import com.google.common.io.CharStreams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads YAML or JSON into documents. As in kubectl, each is parsed alone, so a mistake in one does not hide the next. */
public final class YamlReader {
    private static final int MAX_BYTES = 32 << 20;
    private static final Pattern SEPARATOR = Pattern.compile("^(?=---(\\s|$))", Pattern.MULTILINE | Pattern.UNIX_LINES);
    private static final Pattern ESCAPE = Pattern.compile("\\\\.");
    // Files that were joined keep these in their middle.
    private static final Pattern PREAMBLE = Pattern.compile("^(\\uFEFF|%YAML .*)", Pattern.MULTILINE);

    // Leaves the meaning of unquoted scalars to Scalars.
    private static final Resolver UNRESOLVED = new Resolver() {
        private final Tag plain = new Tag("?");

        @Override
        protected void addImplicitResolvers() {}

        @Override
        public Tag resolve(NodeId kind, String value, boolean implicit) {
            return kind == NodeId.scalar && implicit ? plain : super.resolve(kind, value, implicit);
        }
    };

    private YamlReader() {}

    /** The text from one {@code ---} to the next, which is parsed alone. */
    record Part(String text, int firstLine) {}

    /** Gives the documents that are not empty, and reports those that cannot be read. */
    public static List<Document> read(String file, InputStream in, Consumer<Finding> findings) throws IOException {
        return read(file, parts(file, bytes(in), findings), findings);
    }

    /** The same, from text. */
    public static List<Document> read(String file, String text, Consumer<Finding> findings) {
        return read(file, parts(text), findings);
    }

    /** Reads one byte more than a file may have, so that a larger one is then refused. */
    public static byte[] bytes(InputStream in) throws IOException {
        return ByteStreams.limit(in, MAX_BYTES + 1).readAllBytes();
    }

    static List<Part> parts(String file, byte[] bytes, Consumer<Finding> findings) throws IOException {
        if (bytes.length > MAX_BYTES) {
            findings.accept(Finding.error(file, 0, "the file is larger than 32 MiB; split it"));
            return List.of();
        }
        try {
            return parts(CharStreams.toString(new UnicodeReader(new ByteArrayInputStream(bytes))));
        } catch (CharacterCodingException e) {
            String lossy = new String(bytes, UTF_8);
            int line = lineOf(lossy, Math.max(0, lossy.indexOf('\uFFFD')));
            findings.accept(Finding.error(file, line, "the text is not UTF-8; save the file with that encoding"));
            return List.of();
        }
    }

    static List<Part> parts(String text) {
        List<Part> parts = new ArrayList<>();
        int firstLine = 1;
        for (String part : SEPARATOR.split(PREAMBLE.matcher(text).replaceAll(""), -1)) {
            parts.add(new Part(part, firstLine));
            firstLine += lineOf(part, part.length()) - 1;
        }
        return parts;
    }

    static List<Document> read(String file, List<Part> parts, Consumer<Finding> findings) {
        List<Document> documents = new ArrayList<>();
        for (Part each : parts) {
            String part = each.text();
            int firstLine = each.firstLine();
            try {
                Composer composer = composer(part.stripLeading().startsWith("{") ? jsonAsYaml(part) : part);
                while (composer.checkNode()) {
                    documents.add(YamlTree.convert(file, composer.getNode(), firstLine, part));
                }
            } catch (MarkedYAMLException e) {
                findings.accept(Finding.error(file, firstLine + SyntaxErrors.line(e), SyntaxErrors.describe(e, part)));
            } catch (ReaderException e) {
                findings.accept(Finding.error(
                        file,
                        firstLine + lineOf(part, Math.max(0, part.indexOf(e.getCodePoint()))) - 1,
                        "the character U+%04X cannot stand in YAML; remove it, and save the file as UTF-8"
                                .formatted(e.getCodePoint())));
            } catch (YamlTree.Unreadable e) {
                findings.accept(Finding.error(file, e.line, String.valueOf(e.getMessage())));
            } catch (YAMLException e) {
                findings.accept(Finding.error(file, firstLine, "not valid YAML: " + e.getMessage()));
            }
        }
        documents.removeIf(document -> document.root().isNull());
        return documents;
    }

    /** Reads a document that ships with Hermes. */
    public static JsonNode resource(URL url) {
        try (InputStream in = url.openStream()) {
            return read(url.toString(), in, finding -> {
                        throw new IllegalStateException(finding.toString());
                    })
                    .get(0)
                    .root();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    // The two things that JSON allows and YAML 1.1 does not.
    private static String jsonAsYaml(String json) {
        return ESCAPE.matcher(json.replace('\t', ' '))
                .replaceAll(escape -> escape.group().equals("\\/") ? "/" : "$0");
    }

    private static Composer composer(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MAX_BYTES);
        options.setNestingDepthLimit(YamlTree.MAX_DEPTH);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        return new Composer(new ParserImpl(new StreamReader(text), options), UNRESOLVED, options);
    }

    private static int lineOf(String text, int position) {
        return 1 + CharMatcher.is('\n').countIn(text.substring(0, position));
    }
}

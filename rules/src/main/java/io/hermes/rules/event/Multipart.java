package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.Field;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;
import org.apache.james.mime4j.stream.RawField;
import org.apache.james.mime4j.stream.RawFieldParser;
import org.apache.james.mime4j.stream.RecursionMode;
import org.jspecify.annotations.Nullable;

/** A multipart body as fields. A part is its text or its JSON, and a file is an object that describes and holds it. */
final class Multipart {
    static final int MAX_PARTS = 1000;

    private static final int LONGEST_BOUNDARY = 70;
    private static final MimeConfig CONFIG = MimeConfig.custom()
            .setStrictParsing(true)
            .setMaxLineLen(-1)
            .setMaxHeaderLen(8192)
            .setMaxHeaderCount(32)
            .setMaxContentLen(-1)
            .build();

    private Multipart() {}

    /**
     * Gives the parts by name. One without a name goes by its place, from 0.
     *
     * @param charset that of the parts which declare none
     * @throws IllegalArgumentException with the cause
     */
    static Map<String, @Nullable Object> read(byte[] bytes, String contentType, Charset charset) {
        var stream = new MimeTokenStream(CONFIG);
        try {
            stream.parseHeadless(new ByteArrayInputStream(bytes), contentType);
            if (stream.getBodyDescriptor().getBoundary() == null) {
                throw invalid("its content type names no boundary");
            }
            return parts(stream, charset);
        } catch (IOException | MimeException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
    }

    /** A content type for a body that came without one, from the boundary that it starts with. */
    static String typeOf(byte[] bytes) {
        String first = new String(bytes, 0, Math.min(bytes.length, LONGEST_BOUNDARY + 4), ISO_8859_1)
                .lines()
                .findFirst()
                .orElse("");
        return "multipart/form-data"
                + (first.matches("--[\\w'()+,./:=?-]+") ? "; boundary=\"" + first.substring(2) + "\"" : "");
    }

    private static Map<String, @Nullable Object> parts(MimeTokenStream stream, Charset charset)
            throws IOException, MimeException {
        var fields = new NamedValues();
        Map<String, String> disposition = Map.of();
        String type = null;
        int count = 0;
        for (EntityState state = stream.next(); state != EntityState.T_END_OF_STREAM; state = stream.next()) {
            switch (state) {
                case T_START_BODYPART -> {
                    // A part that is multipart itself stays whole, so nothing nests.
                    stream.setRecursionMode(RecursionMode.M_FLAT);
                    disposition = Map.of();
                    type = null;
                }
                case T_FIELD -> {
                    Field header = stream.getField();
                    if (header.getName().equalsIgnoreCase("content-disposition")) {
                        disposition = parameters(header, charset);
                    } else if (header.getName().equalsIgnoreCase("content-type")) {
                        type = header.getBody().strip();
                    }
                }
                case T_BODY -> {
                    if (count == MAX_PARTS) {
                        throw invalid("it has more than " + MAX_PARTS + " parts");
                    }
                    Body part = Body.of(stream.getDecodedInputStream().readAllBytes(), type);
                    String name = disposition.getOrDefault("name", Integer.toString(count++));
                    fields.add(name, value(part, disposition.get("filename"), charset));
                }
                default -> {}
            }
        }
        if (count == 0) {
            throw invalid("no part starts with the boundary of its content type");
        }
        return fields.asMap();
    }

    private static Map<String, String> parameters(Field header, Charset charset) {
        // Browsers write names in the form's charset, unescaped.
        String line = new String(header.getRaw().toByteArray(), charset);
        var field = new RawField(
                header.getName(), line.substring(line.indexOf(':') + 1).replaceAll("[\r\n]", ""));
        Map<String, String> parameters = new HashMap<>();
        RawFieldParser.DEFAULT
                .parseRawBody(field)
                .getParams()
                .forEach(pair -> parameters.put(
                        pair.getName().toLowerCase(Locale.ROOT), requireNonNullElse(pair.getValue(), "")));
        return parameters;
    }

    private static @Nullable Object value(Body part, @Nullable String filename, Charset charset) {
        ContentType type = ContentType.of(part.contentType());
        if (filename != null
                || type.format() == ContentType.Format.OTHER
                || type.format() == ContentType.Format.MULTIPART) {
            return file(part, requireNonNullElse(filename, ""));
        }
        String text = Text.decode(part.bytes(), requireNonNullElse(type.declared(), charset));
        if (type.format() != ContentType.Format.JSON) {
            return text;
        }
        Body json = Body.of(text.getBytes(UTF_8), Body.JSON);
        if (json.problem().isPresent()) {
            throw invalid("in one of its parts, " + json.problem().get());
        }
        return json.payload();
    }

    private static Map<String, Object> file(Body part, String filename) {
        byte[] bytes = part.bytes();
        boolean text = Utf8.isWellFormed(bytes) && Bytes.indexOf(bytes, (byte) 0) < 0;
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("filename", filename);
        file.put("contentType", requireNonNullElse(part.contentType(), ""));
        file.put("size", (long) bytes.length);
        file.put("encoding", text ? "text" : "base64");
        file.put(
                "content", text ? new String(bytes, UTF_8) : Base64.getEncoder().encodeToString(bytes));
        return file;
    }

    private static IllegalArgumentException invalid(String cause) {
        return new IllegalArgumentException("the body is not valid multipart: " + cause);
    }
}

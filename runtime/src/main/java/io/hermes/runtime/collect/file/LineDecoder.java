package io.hermes.runtime.collect.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.BodyFormat;
import io.hermes.rules.event.CsvRecords;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Text;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Makes messages of one file's lines. A line becomes UTF-8, since it is delivered without its file's byte-order mark.
 *
 * @param columnNames the first row of a CSV file
 */
record LineDecoder(
        String fileName,
        FileFormat format,
        Charset charset,
        @Nullable Line columnNames) {
    /** A line's bytes, without its ending. */
    @SuppressWarnings("ArrayRecordComponent")
    record Line(long offset, byte[] bytes) {}

    /** Gives null for a line that is no event: a blank one, or the names of the columns. */
    @Nullable
    Message message(String origin, Line line) {
        if (columnNames != null && line.offset() <= columnNames.offset()) {
            return null;
        }
        try {
            byte[] utf8 = utf8(line.bytes());
            if (isBlank(utf8) || (columnNames == null && format.hasColumnNames() && isFiller(line))) {
                return null;
            }
            if (columnNames == null && format.hasColumnNames()) {
                throw new IllegalArgumentException("the first row, which names the columns, has no line feed");
            }
            return columnNames == null
                    ? named(origin, line, format.line(utf8), false)
                    : row(named(origin, line, Body.of(utf8, null), true), columnNames);
        } catch (IllegalArgumentException e) {
            return named(origin, line, Body.of(line.bytes(), null), true).withProblem(e.getMessage());
        }
    }

    /** Many writers leave out the last line feed, and an object that parses cannot go on. */
    boolean isWholeObject(Line line) {
        return !format.hasQuotedCells() && FileFormat.isJsonObject(new String(line.bytes(), charset).getBytes(UTF_8));
    }

    boolean isFiller(Line line) {
        return CsvRecords.isFiller(new String(line.bytes(), charset).replace("\uFEFF", ""));
    }

    private @Nullable Message row(Message text, Line names) {
        List<List<String>> rows = CsvRecords.rows(
                Text.decode(names.bytes(), charset) + "\n" + text.body().asText());
        if (rows.size() > 2) {
            throw new IllegalArgumentException(
                    "the row holds a carriage return outside quotes; end rows with LF or CRLF");
        }
        return rows.size() < 2 ? null : CsvRecords.message(text, rows.get(0), rows.get(1));
    }

    private byte[] utf8(byte[] bytes) {
        boolean mayBeMarked = bytes.length > 0 && bytes[0] == (byte) 0xEF;
        return charset.equals(UTF_8) && !mayBeMarked && Utf8.isWellFormed(bytes)
                ? bytes
                : Text.decode(bytes, charset).getBytes(UTF_8);
    }

    /** The id comes from the bytes in the file, so that it does not depend on any setting. */
    private Message named(String origin, Line line, Body body, boolean asRecord) {
        var checksum = new CRC32();
        checksum.update(line.bytes());
        String offset = Long.toString(line.offset());
        return Message.of(body)
                .withId(origin + ":" + offset + ":" + Long.toHexString(checksum.getValue()))
                .withHeaders(
                        asRecord
                                ? Map.of("file-name", fileName, "file-offset", offset, BodyFormat.RECORD_HEADER, offset)
                                : Map.of("file-name", fileName, "file-offset", offset));
    }

    private static boolean isBlank(byte[] utf8) {
        return (utf8.length == 0 || utf8[0] <= ' ') && new String(utf8, UTF_8).isBlank();
    }
}

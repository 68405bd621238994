package io.hermes.runtime.collect.file;

import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.file.Folder.Entry;
import io.hermes.runtime.collect.file.LineDecoder.Line;
import io.hermes.runtime.collect.poll.Batch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** An open file, read as lines. */
final class LineFile implements AutoCloseable {
    static final int MAX_LINE = Batch.MAX_BYTES;

    private static final int SAMPLE = 1024;
    private static final int FIRST_READ = 256 << 10;

    /** How far a read came, and the line without a line feed that it stopped at. */
    record Progress(Position reached, @Nullable Unfinished last) {}

    /** @param end the size of the file */
    record Unfinished(Line line, Message message, long end) {}

    private final Entry file;
    private final FileFormat format;
    private final FileChannel channel;

    /** Throws {@link NoSuchFileException} if the name has passed to another file since it was listed. */
    LineFile(Entry file, FileFormat format) throws IOException {
        this.file = file;
        this.format = format;
        channel = FileChannel.open(file.path());
        Entry now = Folder.look(file.path());
        if (now == null || now.inode() != file.inode()) {
            channel.close();
            throw new NoSuchFileException(file.name());
        }
    }

    /** Whether the bytes before the position are the ones that were read. */
    boolean holds(Position position) throws IOException {
        return channel.size() >= position.offset() && fingerprint(position.offset()) == position.fingerprint();
    }

    boolean holds(Line line) throws IOException {
        return Arrays.equals(bytes(line.offset(), line.bytes().length), line.bytes());
    }

    /**
     * Adds the finished lines of one read to a batch.
     *
     * @param finalSize if the file has this size, its end finishes its last line
     */
    Progress read(Position from, long finalSize, List<Message> batch) throws IOException {
        var encoding = new Encoding(format.charsetOf(bytes(0, Encoding.TELLING_BYTES)));
        var ends = new LineEnds(encoding, format.hasQuotedCells());
        LineDecoder decoder = decoder(encoding, ends);
        int width = encoding.width();
        // The first release took UTF-16 for bytes, and stopped in the middle of a line feed.
        long base = from.offset() + Math.floorMod(-from.offset(), width);
        byte[] bytes = atLeastOneLine(base, ends);
        boolean midLine = base > 0 && !ends.isLineFeed(bytes(base - width, width));
        Unfinished last = null;
        int start = 0;
        while (start < bytes.length && batch.size() < Batch.MAX_MESSAGES) {
            int end = ends.find(bytes, start);
            boolean tooLong = end - start == MAX_LINE;
            boolean open = end == bytes.length && !tooLong;
            if (open && base + end != channel.size()) {
                break;
            }
            var line = new Line(base + start, Arrays.copyOfRange(bytes, start, ends.endOfText(bytes, start, end)));
            Message message = decoder.message(from.origin(), line);
            if (message != null && (tooLong || (midLine && start == 0))) {
                message = message.withProblem(
                        "this is part of a line that is longer than 4Mi, or that went on after a"
                                + " whole JSON object or a rotation; end each event with a line feed, and close each quoted cell");
            }
            if (open && base + end != finalSize && !decoder.isWholeObject(line)) {
                last = message == null ? null : new Unfinished(line, message, base + end);
                break;
            }
            if (message != null) {
                batch.add(message);
            }
            start = Math.min(end + width, bytes.length);
        }
        Position to = start == 0 ? from : from.at(base + start, fingerprint(base + start));
        if (!holds(from) || channel.size() < to.offset()) {
            throw new NoSuchFileException(file.name(), null, "truncated while being read");
        }
        return new Progress(to, last);
    }

    private byte[] atLeastOneLine(long offset, LineEnds ends) throws IOException {
        byte[] bytes = bytes(offset, FIRST_READ);
        return bytes.length == FIRST_READ && ends.find(bytes, 0) == bytes.length ? bytes(offset, MAX_LINE) : bytes;
    }

    /** The names of the columns are read anew each time, so that a position need not hold them. */
    private LineDecoder decoder(Encoding encoding, LineEnds ends) throws IOException {
        var plain = new LineDecoder(file.name(), format, encoding.charset(), null);
        byte[] bytes = format.hasColumnNames() ? atLeastOneLine(0, ends) : new byte[0];
        for (int start = 0; start < bytes.length; ) {
            int end = ends.find(bytes, start);
            var line = new Line(start, Arrays.copyOfRange(bytes, start, ends.endOfText(bytes, start, end)));
            if (end < bytes.length && !plain.isFiller(line)) {
                return new LineDecoder(file.name(), format, encoding.charset(), line);
            }
            start = end + encoding.width();
        }
        return plain;
    }

    private long fingerprint(long offset) throws IOException {
        int length = (int) Math.min(offset, SAMPLE);
        var checksum = new CRC32();
        checksum.update(bytes(0, length));
        checksum.update(bytes(offset - length, length));
        return checksum.getValue();
    }

    private byte[] bytes(long offset, int most) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.max(0, Math.min(most, channel.size() - offset)));
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, offset + buffer.position()) < 0) {
                throw new NoSuchFileException(file.name(), null, "truncated while being read");
            }
        }
        return buffer.array();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}

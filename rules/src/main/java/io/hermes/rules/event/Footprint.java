package io.hermes.rules.event;

/** Estimates the heap that a body takes once parsed, which for a list of empty objects is twenty times its size. */
public final class Footprint {
    private static final int BYTES_PER_MARK = 48;
    private static final int BYTES_PER_FORM_FIELD = 192;
    private static final int BYTES_PER_XML_MARK = 128;

    private Footprint() {}

    public static long of(Body body) {
        byte[] bytes = body.bytes();
        return bytes.length
                + switch (ContentType.of(body.storedType()).format()) {
                    case XML -> 3L * bytes.length + count(bytes, '<', '=') * BYTES_PER_XML_MARK;
                    case CSV -> 3L * bytes.length + count(bytes, ',', '\n') * BYTES_PER_MARK;
                    // A part is copied, and may then be JSON or become base64.
                    case MULTIPART ->
                        3L * bytes.length + (count(bytes, '{', '[') + count(bytes, ',', ':')) * BYTES_PER_MARK;
                    case FORM -> startsLikeJson(bytes) ? ofJson(bytes) : ofForm(bytes);

                    default -> startsLikeJson(bytes) ? ofJson(bytes) : bytes.length;
                };
    }

    private static long count(byte[] body, char one, char other) {
        long count = 0;
        for (byte next : body) {
            if (next == one || next == other) {
                count++;
            }
        }
        return count;
    }

    private static boolean startsLikeJson(byte[] body) {
        for (byte next : body) {
            if (next > ' ') {
                return next == '{' || next == '[';
            }
        }
        return false;
    }

    // Each value and each name follows one of four marks.
    private static long ofJson(byte[] body) {
        long marks = 0;
        boolean inString = false;
        for (int i = 0; i < body.length; i++) {
            byte next = body[i];
            if (next == '"') {
                inString = !inString;
            } else if (next == '\\') {
                i++;
            } else if (!inString && (next == '{' || next == '[' || next == ',' || next == ':')) {
                marks++;
            }
        }
        return marks * BYTES_PER_MARK;
    }

    // A form may hold JSON, whose marks are then escapes.
    private static long ofForm(byte[] body) {
        long bytes = 0;
        for (byte next : body) {
            bytes += switch (next) {
                case '&' -> BYTES_PER_FORM_FIELD;
                case '{', '[', ',', ':' -> BYTES_PER_MARK;
                case '%' -> BYTES_PER_MARK / 3;
                default -> 0;
            };
        }
        return bytes;
    }
}

package io.hermes.rules.event;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** CSV as RFC 4180 has it. The first row names the columns, and each further one becomes a JSON object of texts. */
public final class CsvRecords {
    /** What may stand between cells. */
    public static final String SEPARATORS = ",;\t";

    // Exports that are meant for Excel may start with such a line.
    private static final Pattern HINT = Pattern.compile("\\A\"?sep=.\"?(?=[\\r\\n]|\\z)");
    private static final CsvFactory FACTORY = new CsvFactory();

    private CsvRecords() {}

    /**
     * Gives the cells of each row that has any text. Spreadsheets save an empty row as its separators.
     *
     * @throws IllegalArgumentException with the cause and the place
     */
    public static List<List<String>> rows(String text) {
        return rows(text, Integer.MAX_VALUE);
    }

    static List<List<String>> rows(String whole, int atMost) {
        String text = HINT.matcher(whole).replaceFirst("");
        List<List<String>> rows = new ArrayList<>();
        try (CsvParser csv = FACTORY.createParser(text)) {
            csv.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator(text)));
            while (rows.size() < atMost && csv.nextToken() == JsonToken.START_ARRAY) {
                List<String> cells = new ArrayList<>();
                while (csv.nextToken() == JsonToken.VALUE_STRING) {
                    cells.add(csv.getText());
                }
                if (!cells.stream().allMatch(String::isBlank)) {
                    rows.add(cells);
                }
            }
            return rows;
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "the body is not valid CSV: " + e.getOriginalMessage() + Json.at(e.getLocation()), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether a line is of those that may stand above the names of the columns. */
    public static boolean isFiller(String line) {
        return HINT.matcher(line).matches()
                || line.chars().allMatch(c -> Character.isWhitespace(c) || c == '"' || SEPARATORS.indexOf(c) >= 0);
    }

    /** Excel writes semicolons wherever a comma is the decimal mark, and tabs in "Unicode text". The first row decides. */
    private static char separator(String text) {
        int[] counts = new int[SEPARATORS.length()];
        boolean quoted = false;
        boolean begun = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (begun && !quoted && (c == '\n' || c == '\r')) {
                break;
            }
            begun |= !Character.isWhitespace(c);
            quoted ^= c == '"';
            if (!quoted && SEPARATORS.indexOf(c) >= 0) {
                counts[SEPARATORS.indexOf(c)]++;
            }
        }
        return SEPARATORS.charAt(Ints.indexOf(counts, Ints.max(counts)));
    }

    /** The message with the row as its body. A row with too few or too many cells is kept as a list, with a problem. */
    public static Message message(Message row, List<String> names, List<String> cells) {
        if (cells.size() != names.size()) {
            return row.withBody(Body.json(cells))
                    .withProblem("the row has " + cells.size() + " cells, and the first row names " + names.size()
                            + "; put a cell that holds a comma in quotes");
        }
        var fields = new NamedValues();
        for (int i = 0; i < cells.size(); i++) {
            fields.add(names.get(i), cells.get(i));
        }
        return row.withBody(Body.json(fields.asMap()));
    }
}

package io.hermes.rules.event;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** CSV as RFC 4180 has it. The first row names the columns, and each further one becomes a JSON object of texts. */
public final class CsvRecords {
    private static final CsvFactory FACTORY = new CsvFactory();

    private CsvRecords() {}

    /**
     * Gives the cells of each row that is not an empty line.
     *
     * @throws IllegalArgumentException with the cause and the place
     */
    public static List<List<String>> rows(String text) {
        return rows(text, Integer.MAX_VALUE);
    }

    static List<List<String>> rows(String text, int atMost) {
        List<List<String>> rows = new ArrayList<>();
        try (CsvParser csv = FACTORY.createParser(text)) {
            while (rows.size() < atMost && csv.nextToken() == JsonToken.START_ARRAY) {
                List<String> cells = new ArrayList<>();
                while (csv.nextToken() == JsonToken.VALUE_STRING) {
                    cells.add(csv.getText());
                }
                if (cells.size() > 1 || !String.join("", cells).isBlank()) {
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

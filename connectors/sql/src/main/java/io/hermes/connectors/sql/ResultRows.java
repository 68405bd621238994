package io.hermes.connectors.sql;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgResultSet;

/** Writes a statement's rows as a JSON list of objects. */
final class ResultRows {
    static final int MOST_BYTES = 4 << 20;
    static final int MOST_ROWS = 10_000;

    private static final JsonFactory JSON = new JsonFactory();

    /** The statement gave more than is read. */
    static final class TooLargeException extends SQLException {
        private static final long serialVersionUID = 1;
    }

    private ResultRows() {}

    static byte[] write(ResultSet rows, int mostRows) throws SQLException {
        var bytes = new ByteArrayOutputStream();
        try (rows;
                JsonGenerator json = JSON.createGenerator(bytes)) {
            ResultSetMetaData columns = rows.getMetaData();
            json.writeStartArray();
            while (rows.next()) {
                json.writeStartObject();
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    json.writeFieldName(columns.getColumnLabel(column));
                    value(rows, column, json);
                }
                json.writeEndObject();
                if (rows.getRow() > mostRows || bytes.size() > MOST_BYTES) {
                    throw new TooLargeException();
                }
            }
            json.writeEndArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void value(ResultSet row, int column, JsonGenerator json) throws SQLException, IOException {
        String text = row.getString(column);
        if (text == null) {
            json.writeNull();
            return;
        } else if (row.getMetaData().getColumnType(column) == Types.ARRAY) {
            json.writeStartArray();
            try (ResultSet elements = row.getArray(column).getResultSet()) {
                while (elements.next()) {
                    value(elements, 2, json);
                }
            }
            json.writeEndArray();
            return;
        }
        // JSON has no NaN and no infinity, so those stay text.
        boolean finite = !text.equals("NaN") && !text.endsWith("nfinity");
        switch (row.unwrap(PgResultSet.class).getColumnOID(column)) {
            case Oid.BOOL -> json.writeBoolean(row.getBoolean(column));
            case Oid.JSON, Oid.JSONB -> json.writeRawValue(text);
            case Oid.BYTEA -> json.writeBinary(row.getBytes(column));
            case Oid.INT2, Oid.INT4, Oid.INT8, Oid.NUMERIC, Oid.FLOAT4, Oid.FLOAT8 -> {
                if (finite) {
                    json.writeNumber(text);
                } else {
                    json.writeString(text);
                }
            }
            case Oid.TIMESTAMPTZ ->
                json.writeString(
                        finite
                                ? row.getObject(column, OffsetDateTime.class)
                                        .toInstant()
                                        .toString()
                                : text);
            case Oid.TIMESTAMP ->
                json.writeString(
                        finite
                                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                                        row.getObject(column, LocalDateTime.class))
                                : text);
            default -> json.writeString(text);
        }
    }
}

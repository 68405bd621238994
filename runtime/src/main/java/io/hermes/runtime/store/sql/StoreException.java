package io.hermes.runtime.store.sql;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import java.sql.SQLException;
import java.util.Set;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** The database failed or refused. After a failed commit, the transaction may have happened all the same. */
public class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final Set<SQLiteErrorCode> SQLITE_DUPLICATES =
            Set.of(SQLiteErrorCode.SQLITE_CONSTRAINT_UNIQUE, SQLiteErrorCode.SQLITE_CONSTRAINT_PRIMARYKEY);

    private static final Set<Integer> SQLITE_ABOUT_DATA = Set.of(
            SQLiteErrorCode.SQLITE_CONSTRAINT.code,
            SQLiteErrorCode.SQLITE_TOOBIG.code,
            SQLiteErrorCode.SQLITE_MISMATCH.code);

    private final String sqlState;

    public StoreException(String message) {
        super(message);
        sqlState = "";
    }

    StoreException(SQLException cause) {
        super(firstLine(cause), cause);
        sqlState = requireNonNullElse(cause.getSQLState(), "");
    }

    /** The pool wraps the reason, and PostgreSQL's further lines can quote the row. */
    private static String firstLine(SQLException e) {
        SQLException innermost = Throwables.getCausalChain(e).stream()
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .reduce(e, (outer, inner) -> inner);
        return String.valueOf(innermost.getMessage()).lines().findFirst().orElse("");
    }

    /** Whether the values were at fault, so that sending them again would fail again. */
    public boolean isAboutData() {
        if (getCause() instanceof SQLiteException e) {
            // The low byte of an extended code, such as that of a failed CHECK, is its primary code.
            return SQLITE_ABOUT_DATA.contains(e.getResultCode().code & 0xff);
        }
        return sqlState.startsWith("22") || sqlState.startsWith("23") || sqlState.startsWith("54");
    }

    public boolean isDuplicateKey() {
        return sqlState.equals("23505")
                || (getCause() instanceof SQLiteException e && SQLITE_DUPLICATES.contains(e.getResultCode()));
    }

    boolean isFormerOwner() {
        return sqlState.equals("HM001");
    }

    boolean isDeadlock() {
        return sqlState.startsWith("40");
    }
}

package io.hermes.connectors.sql;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.store.sql.StoreException;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import javax.net.ssl.SSLException;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Says what a failure means for a delivery. Only a message can hold a row's values; a reason never does. */
record SqlFailures(DatabaseUrl url) {
    static final String TIMEOUT = "StatementTimeout";
    static final String TOO_LARGE = "ResultTooLarge";

    /** The connection leads to the runtime's own store. */
    static final class OwnStoreException extends SQLException {
        private static final long serialVersionUID = 1;
    }

    Outcome outcome(Throwable failure) {
        String detail = requireNonNullElse(Throwables.getRootCause(failure).getMessage(), "the connection was closed");
        if (failure instanceof HostGuard.RefusedException) {
            return Fault.ADDRESS.outcome(url, detail);
        } else if (failure instanceof OwnStoreException) {
            return Outcome.failed(
                    "OwnStore",
                    url + " is the runtime's own store. Name another database, which may be on the same server.");
        } else if (failure instanceof StoreException) {
            return Outcome.unavailable(
                    "OwnStore",
                    url
                            + " has tables of Hermes, and the runtime's store cannot be asked now whether they are its own.");
        } else if (failure instanceof ResultRows.TooLargeException
                || detail.startsWith("Result set exceeded maxResultBuffer")) {
            return Outcome.failed(
                    TOO_LARGE, "the statement gave more than 10,000 rows or 4 MiB, and was rolled back; return less");
        } else if (failure instanceof PSQLException said && said.getServerErrorMessage() != null) {
            return answered(said.getServerErrorMessage());
        } else if (isTls(failure) || detail.contains("does not support SSL")) {
            return Fault.TLS.outcome(url, detail);
        }
        String state = failure instanceof SQLException sql ? requireNonNullElse(sql.getSQLState(), "") : "";
        if (state.equals("08004")) {
            return Fault.LOGIN.outcome(url, detail);
        } else if (state.startsWith("08") || Throwables.getRootCause(failure) instanceof IOException) {
            return unreachable(detail);
        }
        return state.startsWith("22")
                ? Outcome.failed("InvalidData", detail)
                : Outcome.retry("DatabaseError", url + " failed (" + detail + ").");
    }

    /** A connection that breaks under TLS is no fault of the certificates. */
    private static boolean isTls(Throwable failure) {
        Throwable root = Throwables.getRootCause(failure);
        return Throwables.getCausalChain(failure).stream().anyMatch(SSLException.class::isInstance)
                && !(root instanceof SocketException
                        || root instanceof SocketTimeoutException
                        || root instanceof EOFException);
    }

    private Outcome answered(ServerErrorMessage error) {
        String state = requireNonNullElse(error.getSQLState(), "XX000");
        String said = requireNonNullElse(error.getMessage(), "");
        String message = "the database answered " + state + ": " + said
                + (error.getDetail() == null ? "" : ". " + error.getDetail())
                + (error.getHint() == null ? "" : " Hint: " + error.getHint());
        // A function may raise any state, so only one that ends the session speaks of the server. Its text holds no
        // row.
        if (!"ERROR".equals(error.getSeverity()) && state.matches("(08|28|3D|53|57P).*")) {
            // PgBouncer has one state for all that it refuses.
            return state.startsWith("28") || said.contains("authentication failed")
                    ? Fault.LOGIN.outcome(url, said)
                    : unreachable(said);
        }
        return switch (state) {
            case "25006" -> unreachable("it is read-only");
            case "57014" -> Outcome.retry(TIMEOUT, message);
            case "40P01" -> Outcome.retry("Deadlock", message);
            case "40001" -> Outcome.retry("SerializationFailure", message);
            case "42501" -> Outcome.retry("AccessDenied", message);
            default ->
                switch (state.substring(0, 2)) {
                    case "23", "27", "44" -> Outcome.failed("ConstraintViolated", message);
                    case "21", "22", "54" -> Outcome.failed("InvalidData", message);
                    case "P0" -> Outcome.failed("RaisedException", message);
                    case "0A", "3F", "42" -> Outcome.retry("StatementInvalid", message);
                    default -> Outcome.retry("DatabaseError", message);
                };
        };
    }

    private Outcome unreachable(String detail) {
        return Outcome.unreachable(
                "DatabaseUnreachable", Fault.UNREACHABLE.trouble(url, detail).message());
    }
}

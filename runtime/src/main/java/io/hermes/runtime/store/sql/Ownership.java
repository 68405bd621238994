package io.hermes.runtime.store.sql;

import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The record of which runtime a store belongs to. */
public final class Ownership {
    private static final Logger LOG = LoggerFactory.getLogger(Ownership.class);
    private static final Statements SQL = new Statements(Ownership.class, "owner.sql");
    private static final Statement CLAIM = SQL.get("claim");
    private static final Statement AWAIT_FORMER_OWNER = SQL.get("await-former-owner");
    private static final Statement TAKE_OVER = SQL.get("take-over");
    private static final Statement FENCE = SQL.get("fence");
    static final Statement OWNER = SQL.get("owner");

    private Ownership() {}

    /** Makes the runtime the owner of a store that has none, or has the one named. Returns who owns it afterwards. */
    public static String claim(Database database, String runtime, Optional<String> takeOverFrom) {
        String found = database.beforeUse(sql -> {
            sql.write(CLAIM, Params.of("runtime", runtime));
            return owner(sql);
        });
        if (found.equals(runtime) || !takeOverFrom.equals(Optional.of(found))) {
            return found;
        }
        String owner = database.beforeUse(sql -> {
            sql.write(AWAIT_FORMER_OWNER, Params.none());
            sql.write(TAKE_OVER, Params.of("runtime", runtime).and("former", found));
            return owner(sql);
        });
        LOG.warn("the runtime {} has taken {} over from {}", owner, database, found);
        return owner;
    }

    /** Fails the transaction unless the runtime owns the store. It travels with the first statement. */
    static void fence(Sql sql, String runtime) {
        sql.write(FENCE, Params.of("runtime", runtime));
    }

    private static String owner(Sql sql) {
        return sql.first(OWNER, Params.none(), row -> row.getString(1))
                .orElseThrow(() -> new StoreException("the record of the store's owner has just been removed"));
    }
}

package io.hermes.bench;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The processor time and WAL that are used from when this is made. */
public final class Costs {
    private final Server.Database database;
    private final Map<Figure, List<ProcessHandle>> processes;
    private final Map<Figure, Long> before;

    /** The database and the driver, which is this process, are counted besides these. */
    public Costs(Server.Database database, Map<Figure, List<ProcessHandle>> processes)
            throws IOException, SQLException {
        this.database = database;
        this.processes = processes;
        before = totals();
    }

    /** The costs so far, for each of so many events. */
    public Result each(double events) throws IOException, SQLException {
        var result = new Result();
        totals().forEach((figure, total) ->
                result.with(figure, (total - Objects.requireNonNull(before.get(figure))) / events));
        return result;
    }

    private Map<Figure, Long> totals() throws IOException, SQLException {
        Map<Figure, Long> totals = new EnumMap<>(Maps.transformValues(processes, Usage::cpuMicros));
        totals.put(Figure.DRIVER_CPU, Usage.cpuMicros(List.of(ProcessHandle.current())));
        totals.put(Figure.DATABASE_CPU, database.cpuMicros());
        totals.put(Figure.WAL, database.walBytes());
        return totals;
    }
}

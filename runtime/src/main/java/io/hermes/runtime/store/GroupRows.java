package io.hermes.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import io.hermes.rules.engine.Group;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.event.Json;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Groups and their members, to rows and back. */
final class GroupRows {
    static final Statements SQL = new Statements(GroupRows.class, "groups.sql");
    private static final Statement HOLDING = SQL.get("holding");
    private static final Statement LED_BY = SQL.get("led-by");
    private static final Statement MEMBERS = SQL.get("members");
    private static final Statement INSERT = SQL.get("insert");
    private static final Statement UPDATE = SQL.get("update");
    private static final Statement DELETE = SQL.get("delete");
    private static final Statement INSERT_MEMBERS = SQL.get("insert-members");
    private static final Statement DELETE_MEMBERS = SQL.get("delete-members");
    private static final Statement INSERT_CHANGED = SQL.get("insert-changed");
    private static final Statement TAKE_CHANGED = SQL.get("take-changed");

    private static final Columns<Group> GROUP = new Columns<Group>()
            .uuid("id", Group::id)
            .uuid("key", Group::key)
            .uuid("opener", Group::opener)
            .uuid("leader", Group::leader)
            .number("opened_at", Group::openedAt)
            .number("last_at", Group::lastAt)
            .optionalNumber("due_at", Group::dueAt)
            .number("bytes", Group::bytes)
            .number("size", Group::size)
            .flag("hides", Group::hides)
            .text("phase", group -> group.phase().name())
            .text("route", Group::route)
            .text("types", group -> group.types().isEmpty() ? "" : Json.text(List.copyOf(group.types())));
    private static final Columns<Group.Member> MEMBER = new Columns<Group.Member>()
            .uuid("event", Group.Member::event)
            .uuid("group_id", Group.Member::group)
            .number("bytes", Group.Member::bytes)
            .number("weight", Group.Member::weight)
            .text("type", Group.Member::type)
            .text("collector", Group.Member::collector);
    private static final Columns<Seat.Id> SEAT =
            new Columns<Seat.Id>().uuid("event", Seat.Id::event).text("route", Seat.Id::route);

    private GroupRows() {}

    static Group read(ResultSet row) throws SQLException {
        String types = row.getString("types");
        return new Group(
                EventRows.uuid(row, "id"),
                EventRows.uuid(row, "key"),
                row.getString("route"),
                Group.Phase.valueOf(row.getString("phase")),
                EventRows.uuid(row, "opener"),
                row.getLong("opened_at"),
                row.getLong("last_at"),
                DeliveryRows.optionalLong(row, "due_at"),
                row.getInt("size"),
                row.getLong("bytes"),
                types.isEmpty()
                        ? Set.of()
                        : ((List<?>) requireNonNull(Json.read(types.getBytes(UTF_8))))
                                .stream().map(String::valueOf).collect(Collectors.toSet()),
                EventRows.optionalUuid(row, "leader"),
                row.getBoolean("hides"));
    }

    /** The groups that hold or held any of these events, with the events that each holds. */
    static SetMultimap<Group, UUID> holding(Sql sql, Collection<UUID> events) {
        return ImmutableSetMultimap.copyOf(sql.query(
                HOLDING, EventRows.REFS.of(events), row -> Map.entry(read(row), EventRows.uuid(row, "event"))));
    }

    static List<Group> ledBy(Sql sql, Collection<UUID> events) {
        return sql.query(LED_BY, EventRows.REFS.of(events), GroupRows::read);
    }

    static List<Group.Member> members(Sql sql, Collection<Group> groups) {
        return sql.query(
                MEMBERS,
                ids(groups),
                row -> new Group.Member(
                        EventRows.uuid(row, "group_id"),
                        EventRows.uuid(row, "event"),
                        row.getString("type"),
                        row.getString("collector"),
                        row.getLong("bytes"),
                        row.getLong("weight")));
    }

    static Params ids(Collection<Group> groups) {
        return EventRows.REFS.of(groups.stream().map(Group::id).toList());
    }

    /** A key's group closes before its next one opens. */
    static void save(
            Sql sql,
            Collection<Group> before,
            Collection<Group> after,
            List<Group.Member> joined,
            List<Group.Member> left) {
        Map<UUID, Group> gone = new HashMap<>(Maps.uniqueIndex(before, Group::id));
        List<Group> added = new ArrayList<>();
        List<Group> changed = new ArrayList<>();
        for (Group group : after) {
            Group was = gone.remove(group.id());
            if (!group.equals(was)) {
                (was == null ? added : changed).add(group);
            }
        }
        sql.write(DELETE_MEMBERS, MEMBER.of(left));
        sql.write(DELETE, ids(gone.values()));
        sql.write(UPDATE, GROUP.of(changed));
        sql.write(INSERT, GROUP.of(added));
        sql.write(INSERT_MEMBERS, MEMBER.of(joined));
    }

    static void noteChanged(Sql sql, Collection<Seat.Id> seats) {
        sql.write(INSERT_CHANGED, SEAT.of(seats));
    }

    static List<Seat.Id> takeChanged(Sql sql, int count) {
        return sql.query(
                TAKE_CHANGED,
                Params.of("count", count),
                row -> new Seat.Id(EventRows.uuid(row, "event"), row.getString("route")));
    }
}

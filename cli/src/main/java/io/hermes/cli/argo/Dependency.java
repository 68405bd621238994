package io.hermes.cli.argo;

/** One of a sensor's dependencies. */
record Dependency(Field field, Collector collector) {
    static Dependency of(Field sensor, Field field, EventSources sources) {
        field.only("name eventSourceName eventName filters transform filtersLogicalOperator");
        return new Dependency(field, sources.of(sensor, field));
    }

    String name() {
        return field.get("name").required();
    }

    /** Argo's data after the transform, given the text that stands before the names of the event. */
    Value data(String event) {
        Value data = collector.source().data().apply(event);
        Field transform = field.get("transform").only("jq script");
        Field jq = transform.get("jq");
        transform.lacks(
                "script", "Hermes runs no Lua; remove the transform, and compute each value in the route's templates");
        return jq.isSet()
                ? jq.attempt(
                        () -> Jq.transform(jq.text(), data),
                        Source.UNKNOWN.data().apply(event))
                : data;
    }

    Clause filter() {
        return field.attempt(
                () -> Clause.all(collector.source().filter(), Filters.of(field, data(""), collector.context(""))),
                Clause.of(Cel.MISSING));
    }
}

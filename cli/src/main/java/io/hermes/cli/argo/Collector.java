package io.hermes.cli.argo;

/**
 * The collector for one event of an EventSource, which all sensors that name it share.
 *
 * @param origin where the event is written, with the findings about it
 * @param type the kind of source, as Argo spells it
 */
record Collector(Resource resource, Source source, Field origin, String type, String sourceName, String eventName) {
    String name() {
        return resource.name();
    }

    /** Argo's {@code context}, given the text that stands before the names of the event. */
    Value context(String event) {
        return Value.fields(
                "id", Read.of(event + "event_id", Holds.TEXT),
                "source", Value.text(sourceName),
                "specversion", Value.text("1.0"),
                "type", Value.text(type),
                "datacontenttype", Value.text("application/json"),
                "subject", Value.text(eventName),
                "time", Read.of("timestamp(" + event + "received_at).format(\"yyyy-MM-dd'T'HH:mm:ssX\")", Holds.TEXT));
    }

    /** The one type of its events, which a join needs. Where the sender would choose the type, this sets it. */
    String fixType(Field dependency) {
        if (!source.eventType().isEmpty()) {
            return source.eventType();
        } else if (type.equals("resource")) {
            dependency.error("gather.all waits for one type from each collector; list one of the source's eventTypes");
        } else if (!type.equals("calendar")) {
            resource.spec().withObject("event").put("type", name());
        }
        return name();
    }
}

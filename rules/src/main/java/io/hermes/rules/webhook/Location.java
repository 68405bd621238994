package io.hermes.rules.webhook;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import io.hermes.crds.collector.sender.Place;
import io.hermes.rules.webhook.Refusal.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A compiled {@link Place}: it reads a value from a request, and writes one there for {@code hermes send}. */
final class Location {
    private final Place place;
    private final @Nullable String header;
    private final List<String> path;
    private final String prefix;
    private final @Nullable Splitter splitter;

    Location(Place place) {
        this.place = place;
        this.header = place.header() == null ? null : place.header().toLowerCase(Locale.ROOT);
        this.path = place.field() == null ? List.of() : Splitter.on('.').splitToList(place.field());
        this.prefix = requireNonNullElse(place.prefix(), "");
        this.splitter = place.separator() == null
                ? null
                : Splitter.on(place.separator()).trimResults();
    }

    static @Nullable Location of(@Nullable Place place) {
        return place == null ? null : new Location(place);
    }

    static Location header(String name) {
        return new Location(new Place(name, null, null, null, null, null));
    }

    static Location query(String name) {
        return new Location(new Place(null, name, null, null, null, null));
    }

    static Location field(String path) {
        return new Location(new Place(null, null, path, null, null, null));
    }

    boolean isInBody() {
        return !path.isEmpty();
    }

    List<String> path() {
        return path;
    }

    /** The header in lower case, the parameter, or the field's path. */
    String name() {
        return header != null ? header : place.query() != null ? place.query() : String.join(".", path);
    }

    /** The header, parameter or field as a whole, or null if it is absent. */
    @Nullable
    String whole(RequestValues request) throws Refusal {
        if (header != null) {
            String value = request.request().header(header);
            return value == null || value.isBlank() ? null : value.strip();
        }
        if (place.query() != null) {
            return request.query().get(place.query());
        }
        Object value = request.payload();
        for (String step : path) {
            value = RequestValues.child(value, step);
        }
        return RequestValues.text(value);
    }

    /** The parts that have the prefix, without it. */
    List<String> parts(RequestValues request) throws Refusal {
        String whole = whole(request);
        if (whole == null || whole.isEmpty()) {
            return List.of();
        }
        List<String> found = new ArrayList<>(1);
        String separator = place.separator();
        // By index, since this runs for each place of each request, and most parts are not wanted.
        for (int index = 0, start = 0; start <= whole.length(); index++) {
            int cut = separator == null ? -1 : whole.indexOf(separator, start);
            int end = cut < 0 ? whole.length() : cut;
            while (separator != null && start < end && Character.isWhitespace(whole.charAt(start))) {
                start++;
            }
            if ((place.part() == null || place.part() == index) && hasPrefix(whole, start, end)) {
                found.add(whole.substring(start + prefix.length(), end).strip());
            }
            start = end + (separator == null ? 1 : separator.length());
        }
        return found;
    }

    private boolean hasPrefix(String whole, int start, int end) {
        return start + prefix.length() <= end
                && (whole.startsWith(prefix, start) || whole.regionMatches(true, start, prefix, 0, prefix.length()));
    }

    @Nullable
    String first(RequestValues request) throws Refusal {
        List<String> parts = parts(request);
        return parts.isEmpty() ? null : parts.get(0);
    }

    /** The first part, without which the request cannot be checked. */
    String required(RequestValues request, String what) throws Refusal {
        String value = first(request);
        if (value == null) {
            throw whole(request) == null ? missing() : malformed(what);
        }
        return value;
    }

    Refusal missing() {
        return new Refusal(Reason.MISSING_CREDENTIALS, "The " + this + " is missing.");
    }

    Refusal malformed(String what) {
        return new Refusal(
                Reason.MALFORMED_CREDENTIALS,
                "The " + this + (splitter == null ? " must be " : " must hold ") + prefix + "<" + what + ">.");
    }

    /** Sets the value, and keeps the other parts that share its header, parameter or field. */
    WebhookRequest write(WebhookRequest request, String value) throws Refusal {
        String whole = prefix + value;
        if (splitter != null) {
            String before = whole(new RequestValues(request));
            List<String> parts = new ArrayList<>(before == null ? List.of() : splitter.splitToList(before));
            if (place.part() == null) {
                parts.removeIf(part -> part.startsWith(prefix));
                parts.add(whole);
            } else {
                parts.addAll(Collections.nCopies(Math.max(0, place.part() + 1 - parts.size()), ""));
                parts.set(place.part(), whole);
            }
            whole = String.join(requireNonNull(place.separator()), parts);
        }
        if (header != null) {
            return request.withHeader(header, whole);
        }
        return place.query() != null
                ? RequestEdits.withParameter(request, place.query(), whole)
                : RequestEdits.withField(request, path, whole);
    }

    @Override
    public String toString() {
        if (header != null) {
            return "header " + header;
        }
        return place.query() != null ? "query parameter " + place.query() : "field " + place.field();
    }
}

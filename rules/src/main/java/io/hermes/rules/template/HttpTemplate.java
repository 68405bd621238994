package io.hermes.rules.template;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.hermes.crds.executor.HttpExecutor;
import io.hermes.rules.event.Scope;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The URL and plain headers of an http executor. An action adds to them with the params {@code path},
 * {@code query.NAME} and {@code headers.NAME}.
 */
public final class HttpTemplate {
    public static final String QUERY = "query.";
    public static final String HEADERS = "headers.";

    private static final Pattern ORIGIN = Pattern.compile("(?i)https?://[^/?#]+");
    private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?![0-9A-Fa-f]{2})");
    private static final Set<String> FRAMING = Set.of("host", "content-length", "transfer-encoding", "connection");
    // Stands for an empty value until the path has been checked. No encoded value holds it.
    private static final String EMPTY = "\0";

    /** What to send. Headers are keyed without regard to case. */
    public record Request(URI url, Map<String, String> headers) {}

    private final String origin;
    private final Template target;
    private final Map<String, Template> headers = new LinkedHashMap<>();
    private final @Nullable URI constantUrl;

    private HttpTemplate(String url, List<HttpExecutor.Header> headers) {
        Matcher origin = ORIGIN.matcher(url);
        if (!origin.lookingAt()) {
            throw new IllegalArgumentException("the URL must start with http:// or https:// and a host");
        }
        this.origin = checkOrigin(origin.group());
        this.target = checkTarget(Template.compile(url.substring(origin.end())));
        this.constantUrl = target.isConstant() ? url(target.literals().get(0), "", "") : null;
        for (HttpExecutor.Header header : headers) {
            if (header.value() != null) {
                this.headers.put(header.name(), Template.compile(header.value()));
            }
        }
    }

    /**
     * Compiles a URL, which may be secret, and those of the headers that are not.
     *
     * @throws IllegalArgumentException without quoting the URL, if it is not one
     */
    public static HttpTemplate compile(String url, List<HttpExecutor.Header> headers) {
        return new HttpTemplate(url.strip(), headers);
    }

    /** Refuses a path and query that are not valid whatever the event. */
    public static Template checkTarget(Template target) {
        for (String literal : target.literals()) {
            if (literal.contains("#") || BROKEN_ESCAPE.matcher(literal).find()) {
                throw new IllegalArgumentException("in a URL, write # as %23 and % as %25");
            }
        }
        return target;
    }

    /** Refuses a header that is not one, or that would change how the request is framed. */
    public static void checkHeaderName(String name) {
        if (!name.matches("[A-Za-z0-9_-]+")) {
            throw new IllegalArgumentException("a header's name has only letters, digits, - and _");
        }
        if (FRAMING.contains(name.toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException("Hermes sets the header " + name + " itself; remove it");
        }
    }

    /**
     * Renders the request of one action.
     *
     * @throws TemplateException if an expression fails, or gives a path segment that is empty, "." or ".."
     */
    public Request render(Scope scope, Map<String, Template> params) {
        if (constantUrl != null && params.isEmpty() && headers.isEmpty()) {
            return new Request(constantUrl, Map.of());
        }
        Map<String, String> rendered = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.forEach((name, value) -> rendered.put(name, PercentEncoding.HEADER.encode(value.render(scope))));
        String path = "";
        String query = "";
        for (Map.Entry<String, Template> param : params.entrySet()) {
            String name = param.getKey();
            if (name.equals("path")) {
                path = renderTarget(param.getValue(), scope);
            } else if (name.startsWith(QUERY)) {
                query = join(
                        query,
                        '&',
                        PercentEncoding.URL_VALUE.encode(name.substring(QUERY.length())) + "="
                                + PercentEncoding.URL_VALUE.encode(
                                        param.getValue().render(scope)));
            } else if (name.startsWith(HEADERS)) {
                rendered.put(
                        name.substring(HEADERS.length()),
                        PercentEncoding.HEADER.encode(param.getValue().render(scope)));
            }
        }
        boolean unchanged = constantUrl != null && path.isEmpty() && query.isEmpty();
        return new Request(
                unchanged ? Objects.requireNonNull(constantUrl) : url(renderTarget(target, scope), path, query),
                rendered);
    }

    private URI url(String base, String added, String addedQuery) {
        String[] first = base.split("\\?", 2);
        String[] second = added.split("\\?", 2);
        String path = second[0].isEmpty()
                ? first[0]
                : CharMatcher.is('/').trimTrailingFrom(first[0]) + "/"
                        + CharMatcher.is('/').trimLeadingFrom(second[0]);
        String query =
                join(join(first.length > 1 ? first[1] : "", '&', second.length > 1 ? second[1] : ""), '&', addedQuery);
        return URI.create(origin + PercentEncoding.URL_TEXT.encode(query.isEmpty() ? path : path + "?" + query));
    }

    // Servers resolve dot segments even when they are escaped, and /orders/ is not the resource that /orders/7 is.
    private static String renderTarget(Template template, Scope scope) {
        String text =
                template.render(scope, value -> value.isEmpty() ? EMPTY : PercentEncoding.URL_VALUE.encode(value));
        if (template.isConstant()) {
            return text;
        }
        for (String segment : Splitter.on('/').omitEmptyStrings().split(text.split("\\?", 2)[0])) {
            String seen = segment.replace(EMPTY, "");
            if (seen.isEmpty() || seen.equals(".") || seen.equals("..")) {
                throw new TemplateException(
                        String.join(", ", Lists.transform(template.expressions(), Object::toString)),
                        "gave the path segment \"" + seen + "\", which would address another resource");
            }
        }
        return text.replace(EMPTY, "");
    }

    private static String checkOrigin(String origin) {
        if (origin.contains("${")) {
            throw new IllegalArgumentException(
                    "the scheme, host and port cannot come from an event; put ${...} after the first / of the path");
        }
        if (origin.contains("@")) {
            throw new IllegalArgumentException("the URL holds a login; move it to auth.basic");
        }
        try {
            // URI refuses an underscore, which DNS allows and the names of Compose services have.
            if (new URI(origin.replace('_', 'x')).parseServerAuthority().getPort() > 65535) {
                throw new IllegalArgumentException("the URL's port is above 65535");
            }
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("the URL's host or port is not valid: " + e.getReason());
        }
        return origin;
    }

    private static String join(String left, char separator, String right) {
        return left.isEmpty() || right.isEmpty() ? left + right : left + separator + right;
    }
}

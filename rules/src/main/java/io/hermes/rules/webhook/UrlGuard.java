package io.hermes.rules.webhook;

import com.google.re2j.Pattern;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.template.Regex;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;

/** Decides which URLs a request may make Hermes fetch. Host and rest are matched apart, so no path can pose as a host. */
final class UrlGuard {
    private static final int LONGEST = 2048;

    // A bare dot before a name, as in keys.example or .*example.
    private static final Pattern OPEN_LABEL = Regex.compile("(^|[^\\\\])\\.[*+?]?[A-Za-z]");

    private final String scheme;
    private final Pattern host;
    private final Pattern rest;

    /** Takes {@code https://HOST/REST}, whose two parts are regular expressions. */
    UrlGuard(String pattern) {
        scheme = pattern.startsWith("http://") ? "http" : "https";
        int start = scheme.length() + "://".length();
        int slash = pattern.indexOf('/', start);
        Checks.require(
                pattern.startsWith(scheme + "://") && slash > start,
                "write https://, a regular expression for the host, /, and one for the rest");
        host = Regex.compile(pattern.substring(start, slash));
        rest = Regex.compile("/(?:" + pattern.substring(slash + 1) + ")");
    }

    Optional<URI> admit(String text) {
        return admitOnItsHost(text)
                .filter(url ->
                        rest.matches(url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery())));
    }

    /** For a URL that a verified request names, and from which no key is taken. */
    Optional<URI> admitOnItsHost(String text) {
        return parse(text).filter(url -> url.getScheme().equals(scheme) && host.matches(url.getRawAuthority()));
    }

    /** Refuses the usual slips that would let a stranger's host give the key. */
    static void check(String pattern) {
        Pattern host = new UrlGuard(pattern).host;
        String advice = ", so a stranger's host fits; write it as in [\\w-]+\\.example\\.com";
        Checks.require(
                !host.matches("stranger.com") && !host.matches("any.stranger.com"), "the host has no domain" + advice);
        Checks.require(
                !OPEN_LABEL.matcher(host.pattern()).find(), "a dot in the host stands for any character" + advice);
    }

    /** Gives the URL if keys from it can be trusted: nobody on the way can change them, and it is spelled plainly. */
    static Optional<URI> parse(String text) {
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
        boolean plain = text.length() <= LONGEST
                && url.getHost() != null
                && url.getRawUserInfo() == null
                && url.getRawFragment() == null
                && !url.getPath().contains("..");
        return plain && ("https".equals(url.getScheme()) || isSidecar(url)) ? Optional.of(url) : Optional.empty();
    }

    private static boolean isSidecar(URI url) {
        return "http".equals(url.getScheme())
                && List.of("localhost", "127.0.0.1").contains(url.getHost());
    }
}

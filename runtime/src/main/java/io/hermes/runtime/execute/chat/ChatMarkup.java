package io.hermes.runtime.execute.chat;

import io.hermes.crds.executor.Message.Format;
import io.hermes.rules.event.Scope;
import io.hermes.rules.render.Markup;
import io.hermes.rules.template.Template;
import java.util.regex.Pattern;

/** Keeps event text from being markup. A template's own text may mention anyone. */
record ChatMarkup(ChatService service) implements Markup {
    private static final String ZERO_WIDTH_SPACE = "\u200B";
    private static final Pattern BARE_MENTION =
            Pattern.compile("(?i)(?<![a-z0-9])@(?=all\\b|everyone\\b|channel\\b|here\\b|所有人)");
    private static final Pattern EVERYONE = Pattern.compile(
            "(?i)<(?=!(?:channel|here|everyone|group)|@all\\b|at\\s[^<>]{0,200}?=[\\s\"']{0,20}all\\b)");

    /** For services that have no escapes: full-width signs look alike and mean nothing. */
    static String fullWidth(String value, boolean linksWork) {
        String text = value.replace('<', '＜');
        return linksWork ? text.replace('[', '［').replace(']', '］') : text;
    }

    @Override
    public String escape(String value, Format format) {
        return BARE_MENTION.matcher(service.escape(value, format)).replaceAll("@" + ZERO_WIDTH_SPACE);
    }

    // A value inside the template's own tag needs no markup of its own: <${url}|details> with the URL "!channel".
    @Override
    public String render(Template template, Scope scope, Format format) {
        String text = Markup.super.render(template, scope, format);
        long intended = mentionsOfEveryone(String.join("\0", template.literals()));
        return mentionsOfEveryone(text) > intended ? EVERYONE.matcher(text).replaceAll("＜") : text;
    }

    private static long mentionsOfEveryone(String text) {
        return EVERYONE.matcher(text).results().count();
    }
}

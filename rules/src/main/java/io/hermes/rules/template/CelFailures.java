package io.hermes.rules.template;

import com.google.common.base.Throwables;
import dev.cel.common.exceptions.CelAttributeNotFoundException;
import dev.cel.common.exceptions.CelBadFormatException;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says why an evaluation failed, where the CEL engine gives only a key or the words of a Java parser. */
final class CelFailures {
    private static final Pattern MISSING_KEY = Pattern.compile("key '(.*)' is not present in map.*");
    private static final Pattern NO_OBJECT = Pattern.compile("Error resolving field '(.*)'\\. Field selections .*");
    private static final String NO_ELEMENT = "Index out of bounds: ";

    private CelFailures() {}

    static String describe(Exception e) {
        String message = String.valueOf(e.getMessage()).replaceFirst("^evaluation error( at [^ ]*)?: ", "");
        Matcher missing = MISSING_KEY.matcher(message);
        Matcher noObject = NO_OBJECT.matcher(message);
        if (noObject.matches()) {
            return "the field \"" + noObject.group(1)
                    + "\" is read from a value that is no object; after a null, write .?" + noObject.group(1);
        } else if (missing.matches() || e.getCause() instanceof CelAttributeNotFoundException) {
            return "there is no field \"" + (missing.matches() ? missing.group(1) : message) + "\"";
        } else if (message.startsWith(NO_ELEMENT)) {
            return "the list has no element at the index " + message.substring(NO_ELEMENT.length());
        } else if (message.startsWith("Function 'int64_to_timestamp' failed")) {
            return "timestamp needs seconds since 1970, up to the year 9999; divide milliseconds by 1000";
        } else if (message.equals("invalid duration format")) {
            return "duration needs a text such as \"90s\" or \"1h30m\"; a day is \"24h\"";
        } else if (e.getCause() instanceof CelBadFormatException) {
            Throwable cause = Throwables.getRootCause(e);
            if (cause instanceof NumberFormatException) {
                return "the text is not such a number; int needs one like \"12\", and double or decimal one like \"19.99\"";
            } else if (cause instanceof DateTimeParseException) {
                return "timestamp needs a text with a time and a zone, such as \"2027-03-01T09:00:00+01:00\"";
            }
        }
        return message.replaceFirst(" Overload candidates: .*", "");
    }
}

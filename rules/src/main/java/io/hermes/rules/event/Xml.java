package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * XML as plain JSON values. An element is its text, or else an object of its children, its {@code @attributes} and its
 * {@code #text}. Names lose their prefixes. No DTD is read, so no entity is ever resolved.
 */
final class Xml {
    static final int MAX_DEPTH = 100;

    private static final Pattern DECLARATION = Pattern.compile("<\\?xml[^>]*\\sencoding\\s*=\\s*[\"']([\\w.:-]+)");
    private static final Pattern EXTERNAL_DTD =
            Pattern.compile("(<!DOCTYPE\\s++[^\\s<>]++)\\s++(SYSTEM|PUBLIC)(\\s++(\"[^\"]*+\"|'[^']*+')){1,2}");
    private static final int LONGEST_DECLARATION = 200;
    private static final Pattern ESCAPE = Pattern.compile("&(lt|gt|amp|quot|apos|#\\d{1,6}|#x\\p{XDigit}{1,5});");
    private static final Map<String, String> ESCAPED =
            Map.of("lt", "<", "gt", ">", "amp", "&", "quot", "\"", "apos", "'");

    private Xml() {}

    /**
     * Gives an object whose one field is the root element.
     *
     * @throws IllegalArgumentException with the cause and the place
     */
    static Map<String, @Nullable Object> read(String text) {
        return read(text, true);
    }

    private static Map<String, @Nullable Object> read(String text, boolean asSent) {
        try {
            XMLStreamReader xml = factory().createXMLStreamReader(new StringReader(text));
            var document = new NamedValues();
            while (xml.hasNext()) {
                int next = xml.next();
                if (next == XMLStreamConstants.START_ELEMENT) {
                    document.add(xml.getLocalName(), element(xml, 1));
                } else if (next == XMLStreamConstants.DTD && asSent) {
                    // While a DTD might declare it, the parser drops an entity from an attribute without a word.
                    return read(EXTERNAL_DTD.matcher(text).replaceFirst("$1"), false);
                }
            }
            return document.asMap();
        } catch (XMLStreamException e) {
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)^ParseError.*?Message: ", "");
            throw invalid(cause.replaceFirst("\\.$", ""), e.getLocation());
        } catch (MissingResourceException e) {
            // The JDK has no words for some faults in a DOCTYPE, and fails in looking them up.
            throw invalid("its DOCTYPE is malformed", null);
        }
    }

    /** The charset that the XML declaration names. */
    static @Nullable Charset ownCharset(byte[] bytes) {
        Matcher declaration =
                DECLARATION.matcher(new String(bytes, 0, Math.min(bytes.length, LONGEST_DECLARATION), ISO_8859_1));
        Charset named = declaration.lookingAt() ? Text.charsetNamed(declaration.group(1)) : null;
        // .NET writes encoding="utf-16" into text that it then sends as UTF-8.
        return named != null && Form.canHoldAForm(named) ? named : null;
    }

    /** Resolves character references and the five built-in entities, in text that need not parse. */
    static String withoutEscapes(String text) {
        return ESCAPE.matcher(text).replaceAll(escape -> {
            String name = escape.group(1);
            return Matcher.quoteReplacement(
                    name.startsWith("#")
                            ? Character.toString(
                                    name.startsWith("#x")
                                            ? Integer.parseInt(name.substring(2), 16)
                                            : Integer.parseInt(name.substring(1)))
                            : ESCAPED.getOrDefault(name, ""));
        });
    }

    private static Object element(XMLStreamReader xml, int depth) throws XMLStreamException {
        if (depth > MAX_DEPTH) {
            throw invalid("it is nested more than " + MAX_DEPTH + " deep", xml.getLocation());
        }
        var fields = new NamedValues();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            fields.add("@" + xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        var text = new StringBuilder();
        for (int next = xml.next(); next != XMLStreamConstants.END_ELEMENT; next = xml.next()) {
            switch (next) {
                case XMLStreamConstants.START_ELEMENT -> fields.add(xml.getLocalName(), element(xml, depth + 1));
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE ->
                    text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                case XMLStreamConstants.ENTITY_REFERENCE ->
                    throw invalid(
                            "it uses the entity &" + xml.getLocalName() + ";, and none is resolved", xml.getLocation());
                default -> {}
            }
        }
        String own = text.toString();
        if (fields.asMap().isEmpty()) {
            return own;
        }
        if (!own.isBlank()) {
            fields.add("#text", own);
        }
        return fields.asMap();
    }

    // A new one each time: the JDK's factory is not safe for threads, and holds on to its last reader.
    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        return factory;
    }

    private static IllegalArgumentException invalid(String cause, @Nullable Location at) {
        return new IllegalArgumentException("the body is not valid XML: " + cause
                + (at == null || at.getLineNumber() < 1
                        ? ""
                        : " at line " + at.getLineNumber() + ", column " + at.getColumnNumber()));
    }
}

package io.hermes.runtime.observe;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.util.List;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/**
 * Sets up logging in code, which spares every command the start-up cost of reading XML. Until {@link #json()} is
 * called only errors are written, to standard error, so that a command's output stays its own.
 */
public final class Logs extends ContextAwareBase implements Configurator {
    /** These repeat, at every start or attempt to reconnect, what Hermes says once and with its cause. */
    private static final List<String> NOISY =
            List.of("com.zaxxer.hikari", "org.flywaydb", "io.fabric8.kubernetes.client.dsl.internal.VersionUsageUtils");

    private static volatile UnaryOperator<String> scrubber = UnaryOperator.identity();

    /** Sends a server's log to standard output, at the level that {@code HERMES_LOG_LEVEL} names (default info). */
    public static void json() {
        // Libraries that do not use SLF4J by default.
        System.setProperty("org.jboss.logging.provider", "slf4j");
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        Level level = Level.toLevel(System.getenv("HERMES_LOG_LEVEL"), Level.INFO);
        boolean debugging = !level.isGreaterOrEqual(Level.INFO);
        writeTo(context, "System.out", debugging ? Level.INFO : Level.WARN);
        context.getLogger("io.hermes").setLevel(level);
        NOISY.forEach(Logs::quieten);
    }

    /** Turns a library's logger off, unless Hermes's own is set to debug. */
    public static void quieten(String logger) {
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
            context.getLogger(logger)
                    .setLevel(context.getLogger("io.hermes").isDebugEnabled() ? Level.INFO : Level.OFF);
        }
    }

    /** Passes every message, field and stack trace through {@code scrub} from now on. */
    public static void scrubWith(UnaryOperator<String> scrub) {
        scrubber = scrub;
    }

    @Override
    public ExecutionStatus configure(LoggerContext context) {
        if (System.getProperty("logback.configurationFile") != null) {
            return ExecutionStatus.INVOKE_NEXT_IF_ANY;
        }
        writeTo(context, "System.err", Level.ERROR);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    private static void writeTo(LoggerContext context, String target, Level level) {
        JsonLines encoder = new JsonLines(text -> scrubber.apply(text));
        encoder.start();
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(context);
        console.setName("console");
        console.setTarget(target);
        console.setEncoder(encoder);
        console.start();
        Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.detachAppender("console");
        root.addAppender(console);
        root.setLevel(level);
    }
}

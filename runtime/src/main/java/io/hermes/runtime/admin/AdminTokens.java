package io.hermes.runtime.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.crds.runtime.Admin;
import io.hermes.crds.runtime.Admin.Role;
import io.hermes.rules.manifest.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Who holds which token. Sources are read at each request, so a changed Secret takes effect at once. */
public final class AdminTokens {
    /** The name of the file under {@code --data} that keeps a made token. */
    public static final String FILE = "admin-token";

    private static final Pattern TOKEN_FILE = Pattern.compile("(?:([a-z0-9-]+)\\.)?(operator|viewer)");
    private static final User ADMIN = User.named("admin").withRole(Role.Operator);

    private final Function<String, Optional<User>> holders;

    private AdminTokens(Function<String, Optional<User>> holders) {
        this.holders = holders;
    }

    /** One Operator token called {@code admin}. */
    public static AdminTokens of(String token) {
        return new AdminTokens(presented -> Optional.of(ADMIN).filter(user -> matches(presented, token)));
    }

    /** The same, from a file in this folder that only its owner can read. It is made on first use. */
    public static AdminTokens keptIn(Path data) {
        Path file = data.resolve(FILE);
        try {
            if (!Files.exists(file)) {
                byte[] random = new byte[24];
                new SecureRandom().nextBytes(random);
                // A temporary file is private from its first moment.
                Path draft = Files.createTempFile(Files.createDirectories(data), FILE, null);
                Files.move(
                        Files.writeString(draft, HexFormat.of().formatHex(random) + "\n"),
                        file,
                        StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot keep an admin token in " + file + "; set HERMES_ADMIN_TOKEN or choose another --data", e);
        }
        return inFile(file, ADMIN);
    }

    /**
     * The files of a mounted Secret: {@code operator} and {@code viewer} for the whole runtime, and {@code NAMESPACE.operator} and {@code NAMESPACE.viewer} for one namespace.
     */
    public static AdminTokens inFolder(Path folder) {
        return new AdminTokens(presented -> Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .sorted()
                .map(TOKEN_FILE::matcher)
                .filter(Matcher::matches)
                .flatMap(file -> inFile(folder.resolve(file.group()), holderOf(file)).holder(presented).stream())
                .findFirst());
    }

    private static User holderOf(Matcher file) {
        String namespace = file.group(1);
        Role role = file.group(2).equals("operator") ? Role.Operator : Role.Viewer;
        return namespace == null
                ? User.named(file.group(2)).withRole(role)
                : User.named(namespace + "/" + file.group(2)).withRole(role, List.of(namespace));
    }

    private static AdminTokens inFile(Path file, User user) {
        return new AdminTokens(presented ->
                read(file).filter(token -> matches(presented, token)).map(token -> user));
    }

    /** A HermesRuntime's {@code admin.tokens}. One whose Secret is missing lets nobody in. */
    static AdminTokens named(Supplier<List<Admin.Token>> declared, Supplier<Secrets> secrets) {
        return new AdminTokens(presented -> declared.get().stream()
                .filter(token -> secrets.get()
                        .in("")
                        .find(token.secretRef())
                        .filter(value -> matches(presented, new String(value, UTF_8)))
                        .isPresent())
                .map(token -> User.named(token.name()).withRole(token.role()))
                .findFirst());
    }

    public AdminTokens and(AdminTokens others) {
        return new AdminTokens(presented -> holder(presented).or(() -> others.holder(presented)));
    }

    Optional<User> holder(String presented) {
        return presented.isEmpty() ? Optional.empty() : holders.apply(presented);
    }

    private static boolean matches(String presented, String token) {
        return MessageDigest.isEqual(presented.getBytes(UTF_8), token.strip().getBytes(UTF_8));
    }

    private static Optional<String> read(Path file) {
        try {
            return Optional.of(Files.readString(file));
        } catch (NoSuchFileException revoked) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.hermes.runtime.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.runtime.Admin.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminTokensTest {
    @TempDir
    Path folder;

    @Test
    void aMadeTokenIsPrivateAndOutlivesARestart() throws IOException {
        Path data = folder.resolve("data");
        AdminTokens.keptIn(data);
        Path file = data.resolve(AdminTokens.FILE);
        String token = Files.readString(file).strip();

        assertThat(token).hasSizeGreaterThanOrEqualTo(32);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(AdminTokens.keptIn(data).holder(token))
                .contains(User.named("admin").withRole(Role.Operator));
    }

    @Test
    void mountedTokensChangeWithoutARestart() throws IOException {
        AdminTokens tokens = AdminTokens.inFolder(folder);
        Files.writeString(folder.resolve("viewer"), "first\n");
        assertThat(tokens.holder("first")).contains(User.named("viewer").withRole(Role.Viewer));

        Files.writeString(folder.resolve("viewer"), "");
        Files.writeString(folder.resolve("operator"), "second");

        assertThat(tokens.holder("first")).isEmpty();
        assertThat(tokens.holder("")).isEmpty();
        assertThat(tokens.holder("second")).contains(User.named("operator").withRole(Role.Operator));
    }

    @Test
    void aFileNamedAfterANamespaceGivesARoleOnlyThere() throws IOException {
        Files.writeString(folder.resolve("billing.operator"), "theirs");
        Files.writeString(folder.resolve("billing.owner"), "unknown");
        AdminTokens tokens = AdminTokens.inFolder(folder);

        User user = tokens.holder("theirs").orElseThrow();
        assertThat(user.name()).isEqualTo("billing/operator");
        assertThat(user.roleIn("billing")).contains(Role.Operator);
        assertThat(user.roleIn("shop")).isEmpty();
        assertThat(user.everywhere()).isNull();
        assertThat(tokens.holder("unknown")).isEmpty();
    }
}

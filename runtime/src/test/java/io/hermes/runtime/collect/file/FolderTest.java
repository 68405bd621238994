package io.hermes.runtime.collect.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderTest {
    @ParameterizedTest
    @CsvSource({
        "/run/hermes/kubernetes, true",
        "/run/hermes/kubernetes/..2027_01_04, true",
        "/run/hermes/tokens, true",
        "/run/hermes/database, true",
        "/proc/7/fd, true",
        "/run/hermes/inbox, false",
        "/process, false"
    })
    void theFoldersOfAPodsOwnCredentialsAreNotRead(Path folder, boolean refused) {
        assertThat(Folder.holdsOwnCredentials(folder)).isEqualTo(refused);
    }
}

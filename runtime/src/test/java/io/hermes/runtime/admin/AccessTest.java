package io.hermes.runtime.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.crds.runtime.Admin.Role;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.Namespaces;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AccessTest {
    private static final Namespaces SERVED = new Namespaces("platform", Set.of("billing", "shop"), Map.of(), true);

    @Test
    void aRoleInOneNamespaceHoldsOnlyThere() {
        User user = User.named("ada").withRole(Role.Viewer).withRole(Role.Operator, List.of("billing"));

        assertThat(Access.of(user, null, SERVED)).isEqualTo(new Access(user, Role.Viewer, null, NamespaceScope.ALL));
        assertThat(Access.of(user, "shop", SERVED).role()).isEqualTo(Role.Viewer);
        assertThat(Access.of(user, "billing", SERVED))
                .isEqualTo(new Access(user, Role.Operator, "billing", new NamespaceScope("billing")));
    }

    @Test
    void theRuntimesOwnNamespaceIsNotTheWholeRuntime() {
        NamespaceScope scope = Access.of(User.named("ada").withRole(Role.Viewer, List.of("platform")), null, SERVED)
                .scope();

        assertThat(scope.owns("github")).isTrue();
        assertThat(scope.owns("billing/in")).isFalse();
    }

    @Test
    void nobodyGetsInWithoutARoleOrByAPattern() {
        assertThatThrownBy(() -> Access.of(User.named("ada"), null, SERVED)).hasMessageContaining("has no role");
        for (String name : List.of("", "%", "a/b")) {
            assertThatThrownBy(() -> Access.of(User.named("ada").withRole(Role.Viewer), name, SERVED))
                    .hasMessageContaining("not the name of a namespace");
        }
    }
}

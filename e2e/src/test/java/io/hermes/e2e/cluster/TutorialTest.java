package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.e2e.tutorial.TutorialReader;
import io.hermes.e2e.tutorial.TutorialReader.Block;
import io.hermes.testkit.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the cluster's part of docs/tutorial.md, with these differences. The blocks that make and delete a kind cluster
 * and build the image are not run, since the suite has its own. It has also installed the chart, so the page's
 * {@code helm install} is only rendered. The namespace has another name, the pod asks for less of the crowded node's
 * CPU, and the Job runs the suite's image, as none can be pulled.
 */
class TutorialTest extends InCluster {
    private static final String SHOP = NAMESPACE + "-tutorial";

    @AfterEach
    void removeShop() {
        kubectl("delete namespace --ignore-not-found --wait=false " + SHOP);
    }

    @Test
    void anOrderStartsAJob(@TempDir Path folder) throws Exception {
        var reader = new TutorialReader(folder, Map.of());
        for (String name : List.of("examples", "helm")) {
            Files.createSymbolicLink(folder.resolve(name), Project.root().resolve(name));
        }
        Files.createDirectory(folder.resolve("shop"));
        for (Block block : TutorialReader.blocks("On a laptop", page -> page)) {
            if (block.language().equals("yaml")) {
                reader.follow(block);
            }
        }
        kubectl("delete namespace --ignore-not-found " + SHOP); // An earlier run may have left it.

        for (Block block : TutorialReader.blocks("In a cluster", TutorialTest::inThisCluster)) {
            if (block.text().startsWith("helm install ")) {
                assertThat(reader.run(block.text().replace("helm install ", "\"${HELM:-helm}\" template ")))
                        .contains("hermes:tutorial");
            } else if (!block.text().startsWith("kind ")) {
                reader.follow(block);
            }
        }

        assertThat(kubectl("-n " + SHOP + " get jobs -o name").lines())
                .singleElement()
                .asString()
                .startsWith("job.batch/invoice-");
    }

    private static String inThisCluster(String page) {
        return page.replace("namespace shop", "namespace " + SHOP)
                .replace("-n shop", "-n " + SHOP)
                .replace("{sqlite: {}}", "{sqlite: {}}\n  resources: {requests: {cpu: 150m}, limits: {memory: 1Gi}}")
                .replace("busybox:1.37", "hermes:e2e");
    }
}

package io.hermes.e2e.cluster;

import io.hermes.e2e.brokers.SourceContractTest;

@KubernetesContract
class KubernetesSourceContractTest extends SourceContractTest {}

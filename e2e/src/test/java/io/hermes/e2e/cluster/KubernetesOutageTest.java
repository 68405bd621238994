package io.hermes.e2e.cluster;

import io.hermes.e2e.brokers.OutageTest;

@KubernetesContract
class KubernetesOutageTest extends OutageTest {}

package io.hermes.e2e.cluster;

import io.hermes.e2e.brokers.TargetContractTest;

@KubernetesContract
class KubernetesTargetContractTest extends TargetContractTest {}

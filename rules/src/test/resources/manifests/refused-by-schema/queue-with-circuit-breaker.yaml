apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata:
  name: example
spec:  # error: a queue has no circuit to open
  queue: {tokenSecretRefs: [{name: apps, key: token}]}
  circuitBreaker: {consecutiveFailures: 5}

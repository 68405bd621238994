apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata:
  name: example
spec:
  webhook:
    verify:  # error: tolerance needs a signed time
      type: GitHub
      tolerance: 1m
      secretRefs: [{name: hook, key: secret}]

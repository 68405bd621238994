apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata:
  name: example
spec:
  webhook:
    verify: {type: None}
    path: /hooks/*/orders  # error: /hooks/*/orders

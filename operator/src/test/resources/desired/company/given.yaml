apiVersion: hermes.io/v1alpha1
kind: HermesRuntime
metadata: {name: default, namespace: shop}
spec:
  database: {postgres: {urlSecretRef: {name: db, key: uri}}}
  scheduling:
    nodeSelector: {pool: events}
    tolerations: [{key: dedicated, value: events, effect: NoSchedule}]
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [arm64]}]}]
    topologySpreadConstraints: [{topologyKey: topology.kubernetes.io/zone}]
    priorityClassName: important
  serviceAccount: {annotations: {azure.workload.identity/client-id: an-id}}
  tls: {secretName: hermes-tls}
  outbound:
    proxy: {urlSecretRef: {name: proxy, key: url}, noProxy: [corp.example, 10.0.0.0/8]}
    caBundle: {configMapName: company-ca}
  tracing: {endpoint: "http://otel.tracing.svc:4318", propagators: [b3], samplePercent: 5}

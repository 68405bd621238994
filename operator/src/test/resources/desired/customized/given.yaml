apiVersion: hermes.io/v1alpha1
kind: HermesRuntime
metadata: {name: scripts, namespace: shop}
spec:
  database:
    postgres: {urlSecretRef: {name: hermes-db-app, key: uri}, caSecretRef: {name: hermes-db-ca, key: ca.crt}}
  image: hermes-with-plugins:1
  spool: {claimName: shared}
  resources: {limits: {memory: 2Gi}}
  service:
    type: LoadBalancer
    annotations: {example.com/internal: "true"}
  podTemplate:
    metadata:
      labels: {team: shop, hermes.io/runtime: another}
    spec:
      nodeSelector: {pool: events}
      containers:
        - name: hermes
          env: [{name: TZ, value: Asia/Shanghai}]
          volumeMounts: [{name: scripts, mountPath: /scripts}]
      volumes:
        - {name: scripts, configMap: {name: scripts}}

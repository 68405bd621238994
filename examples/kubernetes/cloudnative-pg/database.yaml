# CloudNativePG makes the Secret hermes-db-app, whose key uri the runtime in ../shop reads.
# To verify the server, add caSecretRef: {name: hermes-db-ca, key: ca.crt} beside its urlSecretRef.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: hermes-db}
spec:
  instances: 3
  storage: {size: 20Gi}
  bootstrap:
    initdb: {database: hermes, owner: hermes}
  postgresql:
    # An acknowledged event survives a failover only if a standby had it before the commit returned.
    synchronous: {method: any, number: 1}

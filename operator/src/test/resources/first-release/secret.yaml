---
apiVersion: "v1"
kind: "Secret"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "default"
  name: "hermes-default"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "default"
    uid: "uid-default"
data:
  secrets.revision: "MTc5ODc2MTYwMDAwMA=="
  secrets.yaml: "LS0tCmFwaVZlcnNpb246ICJ2MSIKa2luZDogIlNlY3JldCIKbWV0YWRhdGE6CiAgbmFtZTogImhvb2siCiAgbmFtZXNwYWNlOiAic2hvcCIKZGF0YToKICBzZWNyZXQ6ICJjMlZqY21WMCIK"

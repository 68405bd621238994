apiVersion: v1
kind: ServiceAccount
metadata: {name: builder}
automountServiceAccountToken: false
---
# What the account may do. The last two rules show a failed Job's log.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: builder}
rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [create, get, delete, watch]}
  - {apiGroups: [""], resources: [pods], verbs: [list]}
  - {apiGroups: [""], resources: [pods/log], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: builder}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: builder}
subjects: [{kind: ServiceAccount, name: builder}]
---
# The consent: the runtime named default may act as this one account.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: hermes-default-as-builder}
rules:
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: [builder], verbs: [impersonate]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: hermes-default-as-builder}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: hermes-default-as-builder}
subjects: [{kind: ServiceAccount, name: hermes-default}]

apiVersion: v1
kind: ServiceAccount
metadata: {name: job-watcher}
automountServiceAccountToken: false
---
# What the account may do.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: job-watcher}
rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: job-watcher}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: job-watcher}
subjects: [{kind: ServiceAccount, name: job-watcher}]
---
# The consent: the runtime named default may act as this one account.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: hermes-default-as-job-watcher}
rules:
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: [job-watcher], verbs: [impersonate]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: hermes-default-as-job-watcher}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: hermes-default-as-job-watcher}
subjects: [{kind: ServiceAccount, name: hermes-default}]

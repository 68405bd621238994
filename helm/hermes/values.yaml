# One image is both the operator and the runtimes. Changing it rolls all of them.
image:
  repository: hermes
  # The default is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets. They must exist in each namespace that has a runtime.
  pullSecrets: []

# Replicas of the operator, of which one leads. Events flow without any.
replicas: 1

# The namespaces to watch, with a Role in each. Empty means all, with a ClusterRole.
watchNamespaces: []

# With watchNamespaces: lets any other namespace attach to their runtimes, if those admit it. This takes a ClusterRole
# for Hermes's resources and for Secrets.
attachFromAnyNamespace: false

# Each of these HermesRuntime fields amounts to the right to create pods in the runtime's namespace.
gates:
  image: false
  podTemplate: false
  allowScripts: false

crds:
  # Turn this off when another release, or a cluster administrator, installs them. They are kept on uninstall.
  install: true

rbac:
  # Adds Hermes's resources to the built-in view, edit and admin roles. Ignored with watchNamespaces.
  aggregate: true

resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 768Mi}

podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""

networkPolicy:
  # Closes the operator's port, and the admin port of runtimes, to all but the operator and the peers below.
  enabled: false
  # The namespaces whose runtimes get a policy. The default is watchNamespaces, or else the release's namespace.
  namespaces: []
  # Further NetworkPolicy peers, such as Prometheus.
  adminFrom: []

# These three need the Prometheus Operator or Grafana's dashboard sidecar, which select by label.
podMonitor:
  enabled: false
  interval: 30s
  labels: {}

prometheusRule:
  enabled: false
  labels: {}

dashboard:
  enabled: false
  labels: {grafana_dashboard: "1"}

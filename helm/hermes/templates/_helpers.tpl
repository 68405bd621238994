{{- define "hermes.name" -}}
{{ .Release.Name | trunc 54 | trimSuffix "-" }}-operator
{{- end }}

{{/* Names what stands outside the release's namespace, where another release may have the same name. */}}
{{- define "hermes.qualifiedName" -}}
{{ include "hermes.name" . }}-{{ .Release.Namespace }}
{{- end }}

{{- define "hermes.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- define "hermes.selector" -}}
app.kubernetes.io/name: hermes-operator
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "hermes.labels" -}}
{{ include "hermes.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "hermes.runtimePods" -}}
matchExpressions:
  - {key: hermes.io/runtime, operator: Exists}
{{- end }}

{{/*
Those of a list of namespaces that exist, as JSON. Takes the root and the list. Only an upgrade that can see the cluster
leaves any out, since it would else fail for all teams when one has deleted its namespace.
*/}}
{{- define "hermes.existing" -}}
{{- $sees := and .root.Release.IsUpgrade .names (lookup "v1" "ServiceAccount" .root.Release.Namespace (include "hermes.name" .root)) }}
{{- $existing := list }}
{{- range .names }}
{{- $namespace := and $sees (lookup "v1" "Namespace" "" .) }}
{{- if or (not $sees) (and $namespace (not $namespace.metadata.deletionTimestamp)) }}
{{- $existing = append $existing . }}
{{- end }}
{{- end }}
{{- toJson $existing }}
{{- end }}

{{/* What the operator may do in a namespace that can attach to a runtime. It cannot change a user's spec or metadata. */}}
{{- define "hermes.attachmentRules" -}}
- apiGroups: [hermes.io]
  resources: [hermesruntimes, hermescollectors, hermesroutes, hermesexecutors]
  verbs: [list, watch]
- apiGroups: [hermes.io]
  resources: [hermesruntimes/status, hermescollectors/status, hermesroutes/status, hermesexecutors/status]
  verbs: [update]
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch, create, update, delete]
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch]
- apiGroups: [""]
  resources: [events]
  verbs: [create]
{{- end }}

{{/* What it may do in a namespace whose runtimes it runs. */}}
{{- define "hermes.rules" -}}
{{ include "hermes.attachmentRules" . }}
- apiGroups: [""]
  resources: [configmaps, services, serviceaccounts, persistentvolumeclaims]
  verbs: [get, list, watch, create, update]
- apiGroups: [""]
  resources: [configmaps, secrets, services, serviceaccounts]
  verbs: [patch]
- apiGroups: [""]
  resources: [pods]
  verbs: [list, watch, patch]
- apiGroups: [apps]
  resources: [deployments]
  verbs: [get, list, watch, create, update, patch]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list, watch, create, update, patch, delete]
{{- end }}

{{/* Binds the operator to a role. Takes the root, the role's kind, its name and, for a Role, its namespace. */}}
{{- define "hermes.binding" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ .kind }}Binding
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "hermes.labels" .root | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ .kind }}, name: {{ .name }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "hermes.name" .root }}, namespace: {{ .root.Release.Namespace | quote }}}
{{- end }}

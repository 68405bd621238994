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

{{/* What the operator may do in a namespace that it watches. It cannot change a user's spec or metadata. */}}
{{- define "hermes.rules" -}}
- apiGroups: [hermes.io]
  resources: [hermesruntimes, hermescollectors, hermesroutes, hermesexecutors]
  verbs: [list, watch]
- apiGroups: [hermes.io]
  resources: [hermesruntimes/status, hermescollectors/status, hermesroutes/status, hermesexecutors/status]
  verbs: [update]
- apiGroups: [""]
  resources: [configmaps, secrets, services, serviceaccounts, persistentvolumeclaims]
  verbs: [get, list, watch, create, update]
- apiGroups: [""]
  resources: [pods]
  verbs: [list, watch, patch]
- apiGroups: [""]
  resources: [events]
  verbs: [create]
- apiGroups: [apps]
  resources: [deployments]
  verbs: [get, list, watch, create, update]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list, watch, create, update, delete]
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

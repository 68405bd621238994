{{- $name := include "hermes.name" . }}
{{- $qualified := include "hermes.qualifiedName" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hermes.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}-lease
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hermes.labels" . | nindent 4 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update, patch]
---
{{ include "hermes.binding" (dict "root" . "kind" "Role" "name" (print $name "-lease") "namespace" .Release.Namespace) }}
{{- range include "hermes.existing" (dict "root" . "names" .Values.watchNamespaces) | fromJsonArray }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $qualified }}
  namespace: {{ . | quote }}
  labels: {{- include "hermes.labels" $ | nindent 4 }}
rules: {{- include "hermes.rules" $ | nindent 2 }}
---
{{ include "hermes.binding" (dict "root" $ "kind" "Role" "name" $qualified "namespace" .) }}
{{- end }}
{{- if or (not .Values.watchNamespaces) .Values.attachFromAnyNamespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $qualified }}
  labels: {{- include "hermes.labels" . | nindent 4 }}
rules: {{- include (ternary "hermes.rules" "hermes.attachmentRules" (empty .Values.watchNamespaces)) . | nindent 2 }}
---
{{ include "hermes.binding" (dict "root" . "kind" "ClusterRole" "name" $qualified) }}
{{- end }}

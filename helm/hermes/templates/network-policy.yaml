{{- if .Values.networkPolicy.enabled }}
{{- $peers := .Values.networkPolicy.adminFrom }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "hermes.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hermes.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "hermes.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  {{- with $peers }}
  ingress:
    - ports: [{port: metrics}]
      from: {{- toYaml . | nindent 8 }}
  {{- end }}
{{- $namespaces := .Values.networkPolicy.namespaces | default .Values.watchNamespaces | default (list .Release.Namespace) }}
{{- range include "hermes.existing" (dict "root" . "names" $namespaces) | fromJsonArray }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "hermes.qualifiedName" $ }}-runtimes
  namespace: {{ . | quote }}
  labels: {{- include "hermes.labels" $ | nindent 4 }}
spec:
  podSelector: {{- include "hermes.runtimePods" $ | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: hooks}]
    - ports: [{port: admin}]
      from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ $.Release.Namespace | quote }}}
          podSelector:
            matchLabels: {{- include "hermes.selector" $ | nindent 14 }}
        {{- with $peers }}{{ toYaml . | nindent 8 }}{{ end }}
{{- end }}
{{- end }}

{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "hermes.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hermes.labels" . | nindent 4 }}
    {{- with .Values.podMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{- include "hermes.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - {port: metrics, interval: {{ .Values.podMonitor.interval }}}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "hermes.name" . }}-runtimes
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hermes.labels" . | nindent 4 }}
    {{- with .Values.podMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector: {{- include "hermes.runtimePods" . | nindent 4 }}
  namespaceSelector:
    {{- if .Values.watchNamespaces }}
    matchNames: {{ toJson .Values.watchNamespaces }}
    {{- else }}
    any: true
    {{- end }}
  podMetricsEndpoints:
    - port: admin
      interval: {{ .Values.podMonitor.interval }}
      # A runtime with spec.tls is scraped over HTTPS. No certificate names a pod's address, and no token is sent.
      tlsConfig: {insecureSkipVerify: true}
      relabelings:
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_annotation_hermes_io_tls_secret], regex: .+, targetLabel: __scheme__, replacement: https}
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_label_hermes_io_runtime], targetLabel: runtime}
{{- end }}

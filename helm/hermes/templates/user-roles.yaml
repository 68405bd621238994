{{- if and .Values.rbac.aggregate (or (not .Values.watchNamespaces) .Values.attachFromAnyNamespace) }}
{{- range $role, $verbs := dict "view" "get, list, watch" "edit" "create, update, patch, delete, deletecollection" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "hermes.qualifiedName" $ }}-{{ $role }}
  labels: {{- include "hermes.labels" $ | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
  - apiGroups: [hermes.io]
    resources: [hermesruntimes, hermesruntimes/scale, hermescollectors, hermesroutes, hermesexecutors]
    verbs: [{{ $verbs }}]
{{- end }}
{{- end }}

{{- if .Values.dashboards.enabled }}
{{- $defaultUrl := "http://localhost:4418" }}
{{- range $path, $_ := .Files.Glob "files/dashboards/*.json" }}
{{- $name := printf "%s-dashboard-%s" (include "loopledger.name" $) (base $path | trimSuffix ".json") }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "loopledger.metadata" (list $ $name $.Values.dashboards.labels) | nindent 2 }}
  annotations: {{ toJson $.Values.dashboards.annotations }}
data:
  loopledger-{{ base $path }}: {{ $.Files.Get $path | replace $defaultUrl ($.Values.publicUrl | default $defaultUrl) | toJson }}
{{- end }}
{{- end }}

{{/* At most 52 characters: a StatefulSet's name gets an 11-character suffix in its pods' labels. */}}
{{- define "loopledger.name" -}}
{{- ternary .Release.Name (printf "%s-loopledger" .Release.Name) (contains "loopledger" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{- define "loopledger.headlessName" -}}
{{ include "loopledger.name" . }}-headless
{{- end }}

{{- define "loopledger.secretName" -}}
{{ required "existingSecret is required: the name of a Secret with the keys send-token and read-token" .Values.existingSecret }}
{{- end }}

{{- define "loopledger.selectorLabels" -}}
app.kubernetes.io/name: loopledger
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "loopledger.labels" -}}
{{ include "loopledger.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Takes a list: the root context, the object's name, and its further labels. */}}
{{- define "loopledger.metadata" -}}
{{- $root := index . 0 -}}
name: {{ index . 1 }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- merge (dict) (include "loopledger.labels" $root | fromYaml) (index . 2) | toYaml | nindent 2 }}
{{- end }}

{{- define "loopledger.servicePorts" -}}
- name: otlp-grpc
  port: 4317
  targetPort: otlp-grpc
  appProtocol: kubernetes.io/h2c
- name: http
  port: 4318
  targetPort: http
{{- end }}

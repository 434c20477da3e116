apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "loopledger.metadata" (list . (include "loopledger.name" .) dict) | nindent 2 }}
data:
  config.yaml: {{ toYaml .Values.config | quote }}

apiVersion: v1
kind: Service
metadata:
  {{- include "loopledger.metadata" (list . (include "loopledger.headlessName" .) dict) | nindent 2 }}
spec:
  clusterIP: None
  # A pod that is not ready keeps its name, and with it its share of the traces.
  publishNotReadyAddresses: true
  selector:
    {{- include "loopledger.selectorLabels" . | nindent 4 }}
  ports:
    {{- include "loopledger.servicePorts" . | nindent 4 }}
{{- /* Over several replicas this Service would spread the spans of one run, and every count would be wrong. */}}
{{- if le (int .Values.replicas) 1 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "loopledger.metadata" (list . (include "loopledger.name" .) dict) | nindent 2 }}
spec:
  selector:
    {{- include "loopledger.selectorLabels" . | nindent 4 }}
  ports:
    {{- include "loopledger.servicePorts" . | nindent 4 }}
{{- end }}

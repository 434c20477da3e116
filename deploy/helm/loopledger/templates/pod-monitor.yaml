{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "loopledger.metadata" (list . (include "loopledger.name" .) .Values.podMonitor.labels) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "loopledger.selectorLabels" . | nindent 6 }}
  podMetricsEndpoints:
    - port: http
      path: /metrics
      interval: {{ .Values.podMonitor.interval }}
      # The labels service and environment name the observed agent, not this pod.
      honorLabels: true
      authorization:
        credentials:
          name: {{ include "loopledger.secretName" . }}
          key: read-token
      relabelings:
        - targetLabel: job
          replacement: loopledger
          action: replace
        # A restarted pod has a new address. Under its name, its stored counters stay the same series.
        - targetLabel: instance
          sourceLabels: [__meta_kubernetes_pod_name]
          action: replace
{{- end }}

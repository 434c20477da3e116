{{- $name := include "loopledger.name" . }}
{{- $secret := include "loopledger.secretName" . }}
{{- $podUrl := printf "http://$(POD_NAME).%s.%s.svc:4318" (include "loopledger.headlessName" .) .Release.Namespace }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "loopledger.metadata" (list . $name dict) | nindent 2 }}
spec:
  serviceName: {{ include "loopledger.headlessName" . }}
  replicas: {{ .Values.replicas }}
  # The replicas share nothing, so none waits for another to start.
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "loopledger.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "loopledger.labels" . | nindent 8 }}
      annotations:
        {{- merge (dict "checksum/config" (toYaml .Values.config | sha256sum)) .Values.podAnnotations | toYaml | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      affinity: {{ toJson .Values.affinity }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: analyzer
          image: {{ printf "%s:%s" (required "image.repository is required: where you pushed the image" .Values.image.repository) (.Values.image.tag | default .Chart.AppVersion | toString) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --host=0.0.0.0
            - --port=4318
            - --grpc-port=4317
            - --data=/data/store
            - --config=/etc/loopledger/config.yaml
            - {{ printf "--public-url=%s" (.Values.publicUrl | default $podUrl) | quote }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            {{- range $variable, $key := dict "LOOPLEDGER_SEND_TOKEN" "send-token" "LOOPLEDGER_READ_TOKEN" "read-token" "LOOPLEDGER_NOTIFY" "notify" "LOOPLEDGER_FORWARD_HEADERS" "forward-headers" "OTEL_EXPORTER_OTLP_METRICS_HEADERS" "push-headers" }}
            - name: {{ $variable }}
              valueFrom:
                secretKeyRef:
                  name: {{ $secret }}
                  key: {{ $key }}
                  optional: {{ not (hasSuffix "-token" $key) }}
            {{- end }}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - name: otlp-grpc
              containerPort: 4317
            - name: http
              containerPort: 4318
          # The ports open only after the store is migrated and its journal replayed.
          startupProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: data
              mountPath: /data
            - name: config
              mountPath: /etc/loopledger
              readOnly: true
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: config
          configMap:
            name: {{ $name }}
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.persistence.storageClassName }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests:
            storage: {{ .Values.persistence.size }}

image:
  # Required. Build the project's Dockerfile and push it to your registry.
  repository: ""
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required. A Secret with the keys send-token and read-token. Its optional keys are notify (URLs for notifications),
# forward-headers and push-headers.
existingSecret: ""

# With more than one, a Collector must route spans by trace id, so the chart makes only the headless Service.
replicas: 1

# The analyzer's address in the links of alerts and dashboards. Defaults to each pod's name in the cluster.
publicUrl: ""

# The contents of the config file: tool roles, policies, prices.
config: {}

# More flags for `loopledger serve`, such as --forward=http://collector:4328.
extraArgs: []
extraEnv: []

persistence:
  # Holds the store (2GiB by default, --retention-size), the forward queue (512MiB), and one backup.
  size: 8Gi
  # Defaults to the cluster's default class. SQLite needs a block device, not NFS.
  storageClassName: ""

resources:
  requests:
    cpu: 250m
    memory: 512Mi
  limits:
    memory: 768Mi

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}

# These two need the Prometheus Operator's custom resources. Set the labels that your Prometheus selects by.
podMonitor:
  enabled: true
  interval: 30s
  labels: {}
prometheusRule:
  enabled: true
  labels: {}

# One ConfigMap a dashboard, for Grafana's sidecar.
dashboards:
  enabled: true
  labels:
    grafana_dashboard: "1"
  annotations: {}

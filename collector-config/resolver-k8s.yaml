# Add this to load-balancing.yaml on Kubernetes, to find the analyzers through their headless Service.
# The Collector's service account must be allowed to list and watch EndpointSlices. See docs/kubernetes.md.
#   otelcol-contrib --config load-balancing.yaml --config resolver-k8s.yaml
exporters:
  load_balancing:
    resolver:
      static: null
      k8s:
        service: ${env:LOOPLEDGER_SERVICE:-loopledger-headless.default}
        ports: [4317]
        # A pod's name outlasts a restart and its address does not, so the pod keeps its share of the traces.
        return_hostnames: true

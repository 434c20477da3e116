apiVersion: v2
name: loopledger
description: Budget-stop rate, steps per successful run and stalled loops, from AI agents' OpenTelemetry traces
type: application
version: 0.1.0
appVersion: 0.1.0

packages:
  - packages/*
  - dashboards
  - examples
  - test

# ./dev decides when to install.
verifyDepsBeforeRun: false
strictDepBuilds: false
permissions:
  ai:
    skills: false
  protobufjs:
    build: false
  tsdown:
    skills: false

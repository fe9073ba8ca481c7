packages:
  - packages/*
  - tooling

# BullMQ's serialiser works without its optional native add-on.
allowBuilds:
  msgpackr-extract: false

# The licence plugin runs under rolldown, and the declaration plugin only joins files that tsc has written.
packageExtensions:
  rollup-plugin-license:
    peerDependenciesMeta:
      rollup:
        optional: true
peerDependencyRules:
  allowedVersions:
    rolldown-plugin-dts>typescript: '7'

permissions:
  ai:
    skills: false

# The root is published and has no dependencies, so its scripts borrow these from `tooling`.
publicHoistPattern:
  - '@types/node'
  - ajv
  - publint
  - rolldown
  - rolldown-plugin-dts
  - rollup-plugin-license
  - fast-check
  - oxfmt
  - 'oxlint*'
  - typescript
  - vitest

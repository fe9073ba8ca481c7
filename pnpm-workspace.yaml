packages:
  - packages/*
  - tooling

# BullMQ's serialiser works without its optional native add-on.
allowBuilds:
  msgpackr-extract: false

# The licence plugin runs under rolldown, and needs no rollup.
packageExtensions:
  rollup-plugin-license:
    peerDependenciesMeta:
      rollup:
        optional: true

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

packages:
  - packages/*
  - tooling

# BullMQ's serialiser works without its optional native add-on.
allowBuilds:
  msgpackr-extract: false

permissions:
  ai:
    skills: false

# The root is published and has no dependencies, so its scripts borrow these from `tooling`.
publicHoistPattern:
  - '@types/node'
  - ajv
  - rolldown
  - fast-check
  - oxfmt
  - 'oxlint*'
  - typescript
  - vitest

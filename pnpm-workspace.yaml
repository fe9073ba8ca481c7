packages:
  - packages/*
  - tooling

# The root is published and has no dependencies, so its scripts borrow these from `tooling`.
permissions:
  ai:
    skills: false

publicHoistPattern:
  - '@types/node'
  - ajv
  - rolldown
  - fast-check
  - oxfmt
  - 'oxlint*'
  - typescript
  - vitest

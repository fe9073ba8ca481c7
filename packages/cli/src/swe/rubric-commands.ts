import type { Command } from 'commander';

export function addRubricCommands(_swe: Command): void {}

import type { Command } from 'commander';

export function addGradeCommands(_swe: Command): void {}

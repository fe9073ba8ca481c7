import type { Command } from 'commander';

export function addRunCommand(_swe: Command): void {}

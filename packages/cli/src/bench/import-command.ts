import type { Command } from 'commander';

export function addImportCommand(_bench: Command): void {}

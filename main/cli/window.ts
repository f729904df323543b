import type { Command } from 'commander';

export function addWindow(_program: Command): void {}

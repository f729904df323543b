import type { Command } from 'commander';

export function addAssociate(_program: Command): void {}

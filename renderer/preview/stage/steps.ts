function dispose(result: unknown): void {
  (result as { dispose?(): void } | undefined)?.dispose?.();
}

/** Named pieces of work, each done again only when its inputs change. A result that is replaced is disposed of. */
export class Steps {
  private readonly last = new Map<string, { inputs: unknown[]; result: unknown }>();

  run<Result>(name: string, inputs: unknown[], work: () => Result): Result {
    const last = this.last.get(name);
    if (last?.inputs.every((input, i) => input === inputs[i])) return last.result as Result;
    const result = work();
    dispose(last?.result);
    this.last.set(name, { inputs, result });
    return result;
  }

  dispose(): void {
    for (const { result } of this.last.values()) dispose(result);
    this.last.clear();
  }
}

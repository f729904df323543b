/** What the page may ask of the shell, as `window.shell`. Types only: the renderer imports this file. */

/** A file that has a host process. */
export interface OpenFile {
  id: number;
  path: string;
  name: string;
  /** Rises each time a new host takes over, after a change on disk or a crash. */
  generation: number;
}

export interface Shell {
  /**
   * Asks for a new port to a file's host. A port cannot cross the context bridge, so it arrives as a window message
   * whose data is `{ port: ticket }`.
   */
  connect(file: number, ticket: string): void;
  /** Asks where to save, and resolves to nothing if the user declines. A host can then write there. */
  chooseSavePath(suggestedName: string): Promise<string | undefined>;
  chooseFolder(): Promise<string | undefined>;
  /** Asks where to save, and writes there. */
  save(suggestedName: string, content: Uint8Array | string): Promise<boolean>;
  copy(text: string): void;
  /** Asks for a folder, and opens the file again with that folder searched for missing resources. */
  locateResources(file: number): Promise<void>;
}

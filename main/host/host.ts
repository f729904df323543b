import { createBirpc } from 'birpc';
import type { EditedOptions } from '../asset/edit';
import { openEdited } from '../edit/open-edited';
import type { HostApi } from './api';
import { assetService } from './asset-service';
import { attributesService } from './attributes-service';
import type { HostContext } from './context';
import { compareService } from './compare-service';
import { editService } from './edit-service';
import { folderService } from './folder-service';
import { validationService } from './validation-service';
import { sceneService } from './scene-service';
import { overviewService } from './overview-service';
import { imageService } from './image-service';
import { tableService } from './table-service';
import { hexService } from './hex-service';
import { sourceService } from './source-service';
import { traceService } from './trace-service';
import { treeService } from './tree-service';

export function createHost(
  path: string,
  options: EditedOptions = {},
  asset = openEdited(path, options),
  dataKey?: string,
): HostApi {
  const context: HostContext = { path, options, asset, dataKey };
  // Each request that needs the asset rejects with this failure, and that is how it is reported.
  context.asset.catch(() => undefined);
  return {
    ...assetService(context),
    ...attributesService(context),
    ...compareService(context),
    ...editService(context),
    ...folderService(context),
    ...validationService(context),
    ...sceneService(context),
    ...overviewService(context),
    ...imageService(context),
    ...tableService(context),
    ...hexService(context),
    ...sourceService(context),
    ...traceService(context),
    ...treeService(context),
  };
}

/** The part of Electron's and Node's message ports that a host needs. */
export interface Channel {
  post(message: unknown): void;
  on(listener: (message: unknown) => void): void;
}

/** Answers requests from one port. A host serves any number: the window has one, and its preview another. */
export function serve(host: HostApi, channel: Channel): void {
  createBirpc(host, channel);
}

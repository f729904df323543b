import type { Component } from 'svelte';
import type { Session } from '../session/session.svelte';

interface View {
  title: string;
  load: () => Promise<{ default: Component<{ session: Session }> }>;
}

export type ViewId = 'preview' | 'source' | 'images' | 'overview' | 'details' | 'table' | 'problems' | 'hex';

/** Every view but the tree, which is painted before any of these is loaded. */
export const VIEWS: Record<ViewId, View> = {
  preview: { title: 'Preview', load: () => import('../preview/Preview.svelte') },
  source: { title: 'Source', load: () => import('../source/Source.svelte') },
  images: { title: 'Images', load: () => import('../images/Images.svelte') },
  overview: { title: 'Overview', load: () => import('../overview/Overview.svelte') },
  details: { title: 'Details', load: () => import('../details/Details.svelte') },
  table: { title: 'Table', load: () => import('../table/Table.svelte') },
  problems: { title: 'Problems', load: () => import('../problems/Problems.svelte') },
  hex: { title: 'Hex', load: () => import('../hex/Hex.svelte') },
};

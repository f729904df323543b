import type { Address, Selection } from '../../asset/address';
import type { OutlineRow } from '../../asset/outline';

/** One tree: an outline of the asset, or else the JSON of a document. */
export type TreeRef = { outline: string } | { doc: string };

/** A row, by its place among the children of another. */
export interface TreePlace {
  parent: string;
  index: number;
}

export interface TreeItem extends OutlineRow {
  /** For a JSON value that is no object or array. */
  literal?: { text: string; type: 'string' | 'number' | 'keyword' };
}

export interface TreeRow extends TreeItem {
  place: TreePlace;
  siblings: number;
  depth: number;
  open: boolean;
  /** Where its parent is in the list; -1 for a top row. */
  parentRow: number;
}

/** Some of the list that a tree makes when it is unfolded. */
export interface TreePage {
  total: number;
  start: number;
  rows: TreeRow[];
}

export interface Destination {
  label: string;
  detail?: string;
  address: Address;
}

/** The host knows which rows are open, so the window's work does not grow with a tree's size or depth. */
export interface TreeApi {
  /** The name of each outline, after that of the main document if there is one. */
  treeTabs(): Promise<{ title: string; outline?: string }[]>;
  treePage(tree: TreeRef, start: number, count: number): Promise<TreePage>;
  treeSetOpen(tree: TreeRef, places: TreePlace[], open: boolean): Promise<void>;
  treeCollapseAll(tree: TreeRef): Promise<void>;
  /** The first open rows, parents before children, for opening them again after a reload. */
  treeOpenPlaces(tree: TreeRef): Promise<TreePlace[]>;
  /** Opens the way to a selection, and gives its row, if it has one. */
  treeReveal(tree: TreeRef, selection: Selection): Promise<number | undefined>;
  treeSearch(tree: TreeRef, text: string, limit: number): Promise<TreeItem[]>;
  /** Where a name, a pointer or a path such as `meshes[0].name` may lead, best first. */
  treeDestinations(text: string, doc: string): Promise<Destination[]>;
}

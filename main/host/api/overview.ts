export type OverviewApi = object;

export { groupBy } from '../../../main/asset/group';

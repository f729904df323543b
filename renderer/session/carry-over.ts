import type { Address } from '../../main/asset/address';
import { delay } from '../../main/common/delay';
import type { Trace } from '../../main/host/api/trace';
import type { Host } from './host';

/** In milliseconds. The user may be reloading because the old host is stuck. */
const LONGEST_WAIT = 5000;

export interface CarriedOver {
  /** Where each address is in the new generation, or nothing if it is gone. */
  moved: Map<Address, Address | undefined>;
  /** What each was called in the old one. */
  labels: Map<Address, string | undefined>;
}

/** Finds the same things in a new generation of a file. A host that has died leaves the addresses as they are. */
export async function carryOver(addresses: Address[], from: Host, to: Host): Promise<CarriedOver> {
  const tooLate = delay(LONGEST_WAIT);
  const ask = async (): Promise<Trace[]> => from.traces(addresses);
  const traces = await Promise.race([ask().catch(() => undefined), tooLate]);
  const found = traces ? await to.retrace(traces) : addresses;
  return {
    moved: new Map(addresses.map((address, i) => [address, found[i]])),
    labels: new Map(addresses.map((address, i) => [address, traces?.[i]?.label])),
  };
}

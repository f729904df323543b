/** Rules on single values and rows. Each is one tight loop, which large files spend nearly all of their time in. */
import { ARRAY_TYPES, normalize } from '../../asset/table';
import { DATA_RULES as RULES, type DataRule } from './rules';
import type { MakeScanner } from './scanner';

/** Khronos allows a little more than the error of signed 8-bit components. */
const VECTOR_TOLERANCE = 0.00674;
const QUATERNION_TOLERANCE = 0.00769;

export const finite: MakeScanner = ({ accessor }, flag) => ({
  page(values, first) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i] as number;
      if (value - value !== 0) flag(RULES.invalidFloat, `/accessors/${accessor.index}`, first + i, value);
    }
  },
});

/** Normals, and tangents with their sign. */
export const unitVectors =
  (pointer: string): MakeScanner =>
  ({ accessor, slack }, flag) => ({
    page(stored, first) {
      const values = normalize(stored, accessor);
      const { width } = accessor;
      const tolerance = VECTOR_TOLERANCE + slack;
      for (let i = 0; i < values.length; i += width) {
        const x = values[i] as number;
        const y = values[i + 1] as number;
        const z = values[i + 2] as number;
        const length = Math.sqrt(x * x + y * y + z * z);
        if (Math.abs(length - 1) > tolerance) flag(RULES.nonUnit, pointer, first + i, length);
        if (width < 4) continue;
        const w = values[i + 3] as number;
        if (!(Math.abs(Math.abs(w) - 1) <= slack)) flag(RULES.tangentSign, pointer, first + i + 3, w);
      }
    },
  });

/** A cubic spline has a tangent on each side of every rotation, which can be of any length. */
export const unitQuaternions =
  (pointer: string, cubic: boolean, rule: DataRule = RULES.quaternion): MakeScanner =>
  ({ accessor, slack }, flag) => ({
    page(stored, first) {
      const values = normalize(stored, accessor);
      for (let i = cubic ? 4 : 0; i < values.length; i += cubic ? 12 : 4) {
        let sum = 0;
        for (let j = i; j < i + 4; j++) sum += (values[j] as number) ** 2;
        if (Math.abs(Math.sqrt(sum) - 1) > QUATERNION_TOLERANCE + slack) flag(rule, pointer, first + i, Math.sqrt(sum));
      }
    },
  });

export const clamped =
  (pointer: string): MakeScanner =>
  ({ slack }, flag) => ({
    page(values, first) {
      for (let i = 0; i < values.length; i++) {
        const value = values[i] as number;
        if (value < -slack || value > 1 + slack) flag(RULES.unclamped, pointer, first + i, value);
      }
    },
  });

export const indices =
  (pointer: string, vertices: number, triangles: boolean): MakeScanner =>
  ({ accessor }, flag) => {
    const restart = 2 ** (8 * ARRAY_TYPES[accessor.type].BYTES_PER_ELEMENT) - 1;
    let degenerate = 0;
    let firstDegenerate = 0;
    const inspect = (element: number, value: number): void => {
      if (value >= vertices) flag(RULES.indexRange, pointer, element, value, vertices);
      if (value === restart) flag(RULES.restart, pointer, element, value);
    };
    return {
      page(values, first) {
        const safe = Math.min(vertices, restart);
        const end = values.length - (values.length % 3);
        for (let i = 0; i < end; i += 3) {
          const a = values[i] as number;
          const b = values[i + 1] as number;
          const c = values[i + 2] as number;
          if (a >= safe || b >= safe || c >= safe) {
            for (let j = i; j < i + 3; j++) inspect(first + j, values[j] as number);
          }
          if ((a === b || b === c || a === c) && degenerate++ === 0) firstDegenerate = first + i;
        }
        for (let i = end; i < values.length; i++) inspect(first + i, values[i] as number);
      },
      end() {
        if (triangles && degenerate)
          flag(RULES.degenerate, pointer, firstDegenerate, degenerate, Math.floor(accessor.rows / 3));
      },
    };
  };

export const keyframeTimes =
  (pointer: string): MakeScanner =>
  (_data, flag) => {
    let last = 0;
    return {
      page(values, first) {
        for (let i = 0; i < values.length; i++) {
          const time = values[i] as number;
          if (time < 0) {
            flag(RULES.negativeTime, pointer, first + i, time);
            continue;
          }
          if (first + i > 0 && time <= last) flag(RULES.timeOrder, pointer, first + i, time, last);
          last = time;
        }
      },
    };
  };

export const affineMatrices =
  (pointer: string): MakeScanner =>
  ({ slack }, flag) => ({
    page(values, first) {
      for (let i = 3; i < values.length; i += 4) {
        const [value, expected] = [values[i] as number, i % 16 === 15 ? 1 : 0];
        if (!(Math.abs(value - expected) <= slack)) flag(RULES.inverseBind, pointer, first + i, value, expected);
      }
    },
  });

// Calls the solver's and the simulator's kernels, for `compiled/webassembly.py`.

/**
 * A number, or an array of them. `kind` and `size` are those of a NumPy dtype.
 * @typedef {{kind: string, size: number, dimensions: number}} Parameter
 */

const STACK_BYTES = 2 ** 18;
/** Where a NumPy array and its dtype keep their fields, in 32-bit words. */
const ARRAY = { data: 2, dimensions: 3, shape: 4, dtype: 7, flags: 8 };
const DTYPE = { kind: 3, size: 8 };
const CONTIGUOUS = 1;

/**
 * @param {any} python Emscripten's module, with Python's C functions and memory.
 * @param {Record<string, Parameter[]>} parameters By kernel.
 * @param {(name: string) => ArrayBuffer} codeOf
 */
export async function loadKernels(python, parameters, codeOf) {
  const top = (python._malloc(STACK_BYTES) + STACK_BYTES) & ~15;
  const env = {
    __linear_memory: python.memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, top),
  };
  /** @type {Record<string, any>} */
  const kernels = {};
  for (const name of Object.keys(parameters)) {
    kernels[name] = (await WebAssembly.instantiate(codeOf(name), { env })).instance.exports.run;
  }
  return {
    /** @param {string} name @param {number} tuple The address of the arguments. */
    run(name, tuple) {
      const given = parameters[name].flatMap((parameter, place) => {
        const values = unpacked(python, python._PyTuple_GetItem(tuple, place), parameter);
        if (values && !python._PyErr_Occurred()) return values;
        python._PyErr_Clear();
        throw new TypeError(`argument ${place} of ${name} must be ${JSON.stringify(parameter)}`);
      });
      return Number(kernels[name](...given));
    },
  };
}

/**
 * A Python object as a kernel takes it: lengths have 64 bits, though addresses here have 32.
 * @param {any} python @param {number} object @param {Parameter} parameter
 * @returns {(number | bigint)[] | null} Null if it is of another type.
 */
function unpacked(python, object, { kind, size, dimensions }) {
  if (!object) return null;
  if (!dimensions) {
    const read = kind === "f" ? python._PyFloat_AsDouble : python._PyLong_AsUnsignedLongLongMask;
    return [read(object)];
  }
  /** @type {(address: number, word: number) => number} */
  const field = (address, word) => python.HEAP32[(address >>> 2) + word];
  const dtype = field(object, ARRAY.dtype);
  const fits =
    field(object, ARRAY.dimensions) === dimensions &&
    field(object, ARRAY.flags) & CONTIGUOUS &&
    (field(dtype, DTYPE.kind) & 255) === kind.charCodeAt(0) &&
    field(dtype, DTYPE.size) === size;
  if (!fits) return null;
  const lengths = field(object, ARRAY.shape);
  const shape = Array.from({ length: dimensions }, (_, axis) => BigInt(field(lengths, axis)));
  return [field(object, ARRAY.data), ...shape];
}

// Usage: node pack/simd/main.js FILE. Assembles the loops that worker/loops.js gives to NumPy.
import { writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { elementwise } from "./elementwise.js";
import { product } from "./products.js";
import { FLOATS } from "./text.js";

const module = binaryen.parseText(`(module
  (type $loop (func (param i32 i32 i32 i32)))
  (import "python" "memory" (memory 0))
  (import "python" "table" (table 0 funcref))
  (import "python" "malloc" (func $malloc (param i32) (result i32)))
  (import "python" "free" (func $free (param i32)))
  ${FLOATS.map((float) => product(float) + elementwise(float)).join("")})`);
module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.MutableGlobals);
writeFileSync(process.argv[2], module.emitBinary());

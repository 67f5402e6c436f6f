// Usage: node pack/products.js FILE. Assembles the SIMD core of worker/products.js.
//
// `f32` and `f64` each work out a tile of a matrix product, 4 rows by 32 bytes, in eight registers.
// Every sum is taken in NumPy's order, with no fused multiply-add, so every bit is as NumPy's.
import { writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** @param {(row: number) => string} text */
const eachRow = (text) => [0, 1, 2, 3].map(text).join("\n");

/** @param {number} bits @param {string} lanes */
const tile = (bits, lanes) => `
  (func (export "f${bits}")
    ${eachRow((row) => `(param $a${row} i32)`)}
    (param $aStep i32) (param $panel i32) (param $panelEnd i32) (param $out i32) (param $outStep i32)
    ${eachRow((row) => `(local $left${row} v128) (local $right${row} v128)`)}
    (local $offset i32) (local $x v128) (local $bLeft v128) (local $bRight v128)
    (loop $terms
      (local.set $bLeft (v128.load (local.get $panel)))
      (local.set $bRight (v128.load offset=16 (local.get $panel)))
      ${eachRow(
        (row) => `
      (local.set $x (v128.load${bits}_splat (i32.add (local.get $a${row}) (local.get $offset))))
      (local.set $left${row}
        (${lanes}.add (local.get $left${row}) (${lanes}.mul (local.get $x) (local.get $bLeft))))
      (local.set $right${row}
        (${lanes}.add (local.get $right${row}) (${lanes}.mul (local.get $x) (local.get $bRight))))`,
      )}
      (local.set $offset (i32.add (local.get $offset) (local.get $aStep)))
      (local.set $panel (i32.add (local.get $panel) (i32.const 32)))
      (br_if $terms (i32.ne (local.get $panel) (local.get $panelEnd))))
    ${eachRow(
      (row) => `
    (v128.store (local.get $out) (local.get $left${row}))
    (v128.store offset=16 (local.get $out) (local.get $right${row}))
    (local.set $out (i32.add (local.get $out) (local.get $outStep)))`,
    )})`;

const module = binaryen.parseText(`(module
  (import "python" "memory" (memory 0))
  ${tile(32, "f32x4")}
  ${tile(64, "f64x2")})`);
module.setFeatures(binaryen.Features.SIMD128);
writeFileSync(process.argv[2], module.emitBinary());

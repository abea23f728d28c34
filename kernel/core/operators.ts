// Operators on a v128, taken as four f32 lanes. The build puts this in place of the compiler's own empty class, which
// is where it looks for them. Each is one instruction, so `a * b + c` is rounded twice on every processor.
//
// A comparison gives a mask, not a bool: `value & mask` zeroes the other lanes, and `anyOf` tests it.
// Lanes that hold integers need the i32x4 functions.

// @unmanaged
// biome-ignore lint/complexity/noStaticOnlyClass: the compiler takes operators only as the members of a class.
export abstract class V128 {
  @operator('+') static add(a: v128, b: v128): v128 {
    return f32x4.add(a, b);
  }
  @operator('-') static sub(a: v128, b: v128): v128 {
    return f32x4.sub(a, b);
  }
  @operator('*') static mul(a: v128, b: v128): v128 {
    return f32x4.mul(a, b);
  }
  @operator('/') static div(a: v128, b: v128): v128 {
    return f32x4.div(a, b);
  }
  @operator('<') static lt(a: v128, b: v128): v128 {
    return f32x4.lt(a, b);
  }
  @operator('<=') static le(a: v128, b: v128): v128 {
    return f32x4.le(a, b);
  }
  @operator('>') static gt(a: v128, b: v128): v128 {
    return f32x4.gt(a, b);
  }
  @operator('>=') static ge(a: v128, b: v128): v128 {
    return f32x4.ge(a, b);
  }
  @operator('==') static eq(a: v128, b: v128): v128 {
    return f32x4.eq(a, b);
  }
  @operator('!=') static ne(a: v128, b: v128): v128 {
    return f32x4.ne(a, b);
  }
  @operator('&') static and(a: v128, b: v128): v128 {
    return v128.and(a, b);
  }
  @operator('|') static or(a: v128, b: v128): v128 {
    return v128.or(a, b);
  }
  @operator('^') static xor(a: v128, b: v128): v128 {
    return v128.xor(a, b);
  }
  @operator.prefix('-') static neg(a: v128): v128 {
    return f32x4.neg(a);
  }
}

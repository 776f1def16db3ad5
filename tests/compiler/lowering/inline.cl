#define TEN(x) x x x x x x x x x x
__attribute__((noinline)) uint mix_up(uint x) {
  TEN(TEN(x = x * x + (x >> 3); x ^= x << 5;))
  return x;
}

// RUN: %weftc %s --kernel=ordinary --print-after=inline | FileCheck %s --check-prefix=ORDINARY --implicit-check-not=@mix_up
// ORDINARY: define {{.*}} @ordinary
kernel void ordinary(global uint* p) { *p = mix_up(mix_up(*p)); }

// RUN: %weftc %s --kernel=huge --print-after=inline | FileCheck %s --check-prefix=HUGE
// HUGE-COUNT-100: call {{.*}} @mix_up
kernel void huge(global uint* p) { TEN(TEN(*p = mix_up(*p);)) }

// RUN: %weftc %s --local-size=48,1,1 --facts=zero-offset --argument=1=5 --print-after=simplify | FileCheck %s --check-prefix=KNOWN
// KNOWN: store i64 53,
// RUN: %weftc %s --print-after=simplify | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN-COUNT-2: load i64, {{.*}} !invariant.load
// UNKNOWN: store i64 %
kernel void k(global ulong* p, int n) { *p = get_local_size(0) + get_global_offset(0) + n; }

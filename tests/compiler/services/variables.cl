// RUN: %weftc %s -cl-std=CL3.0 --print-after=services --kernel=k \
// RUN:   | FileCheck %s --implicit-check-not=@counter --implicit-check-not=@pointedTo --implicit-check-not=@pointer

// A constant that no variable points to stays in the kernel's code, where it can be folded.
// CHECK: @apart = {{.*}} constant [2 x i32]
constant int apart[] = {1, 2};
constant int pointedTo[] = {3, 4};
constant int* global pointer = pointedTo;
global int counter;

// CHECK: %[[BLOCK:.*]] = load ptr addrspace(1), {{.*}} !invariant.load
// CHECK: getelementptr inbounds i8, ptr addrspace(1) %[[BLOCK]], i64 16
kernel void k(int index) { counter += apart[index] + pointer[index]; }

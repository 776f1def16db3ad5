// RUN: %weftc %s --print-after=services | FileCheck %s --implicit-check-not=@printf(

// An int, three floats and a pointer, and then the end of the list.
// CHECK: @printf.types = {{.*}} c"\01\04\01\02\04\03\03\08\01\00\00\00"
// CHECK: %[[VALUES:.*]] = alloca [24 x i8]
// CHECK: store i32 {{.*}}, align 1
// CHECK: %[[VECTOR:.*]] = getelementptr inbounds i8, ptr %[[VALUES]], i64 4
// CHECK: store <3 x float> {{.*}}, ptr %[[VECTOR]], align 1
// CHECK: call spir_func i32 @__weft_host_printf({{.*}} @printf.types, ptr %[[VALUES]])
kernel void k(int number, float3 vector) { printf("%d %v3hlf %s", number, vector, "text"); }

// RUN: %weftc %s -cl-std=CLC++ --manifest --verify | FileCheck %s
// RUN: %weftc %s -cl-std=CLC++2021 --manifest --verify | FileCheck %s
// RUN: not %weftc %s
// CHECK: kernel k:

template <class T>
struct Scale {
  T factor;
  T operator()(T x) const { return max(x, T()) * factor; }
};

kernel void k(global float* x) {
  auto apply = [&](auto function) { x[get_global_id(0)] = function(*x); };
  apply(Scale<float>{2});
}

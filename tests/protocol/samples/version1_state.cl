// The source of version1_state.bin, which was built with -cl-std=CL3.0 -cl-fast-relaxed-math.
global char tag = 1;
global int4 counters = (int4)(5, 6, 7, 8);
global int* global cursor = (global int*)&counters + 2;

kernel void report(global int* out, constant float* angle, image2d_t image, sampler_t sampler) {
  out[0] = (size_t)&counters - (size_t)&tag;
  out[1] = (size_t)&cursor - (size_t)&tag;
  out[2] = *cursor;
  out[3] = round(cos(*angle));
  out[4] = read_imagef(image, sampler, (int2)(9, 0)).x;
}

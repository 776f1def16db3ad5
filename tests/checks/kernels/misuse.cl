kernel void misaligned_scalar(ARGUMENTS) {
  out[gid] = *(global int*)((global char*)in + 2);  // !misuse
}
kernel void misaligned_vector(ARGUMENTS) {
  int4 values = *(global int4*)(in + 1);  // !misuse
  out[gid] = values.x + values.w;
}

kernel void vector_load_needs_an_element(ARGUMENTS) {
  out[gid] = vload4(0, in + 1).w;
}
kernel void packed(ARGUMENTS) {
  typedef struct __attribute__((packed)) {
    char tag;
    int value;
  } Packed;
  out[gid] = ((global Packed*)in)[lid].value;
}
